#pragma once

namespace safesquares {

enum class Placement {
  distinct,     ///< The pieces stand on p different cells.
  independent,  ///< Each piece picks its cell on its own, so there are N^p ordered placements.
};

enum class OwnCell {
  unsafe,   ///< An occupied cell is never safe.
  ignored,  ///< Only pieces on other cells attack a cell.
};

/// How pieces are placed, and what makes a cell unsafe. The default is the paper's model.
class Model {
 public:
  Model with_placement(Placement placement) const {
    Model model = *this;
    model.placement_ = placement;
    return model;
  }
  Model with_own_cell(OwnCell own_cell) const {
    Model model = *this;
    model.own_cell_ = own_cell;
    return model;
  }

  Placement placement() const { return placement_; }
  OwnCell own_cell() const { return own_cell_; }

  friend bool operator==(const Model&, const Model&) = default;

 private:
  Placement placement_ = Placement::distinct;
  OwnCell own_cell_ = OwnCell::unsafe;
};

}  // namespace safesquares
