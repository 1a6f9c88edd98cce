// Lays a short block of values over a list, a text or a grid of any size.
#pragma once

#include "attempt.h"

namespace judge {

// Where a value lies among all those of its site. A list is a grid of one row or one column.
struct Cell {
    Int index, count, row, column, width;

    Int rows() const { return count / std::max<Int>(width, 1); }
};

inline bool is_odd_one(const Style& style, Cell cell) {
    const bool is_between_rows = style.is_grid && cell.rows() % 2 == 0;
    switch (style.odd_place) {
        case Place::first: return cell.index == 0;
        case Place::middle: return cell.index == (cell.count + is_between_rows * cell.width) / 2;
        case Place::last: return cell.index == cell.count - 1;
        default: return false;
    }
}

// Every second row is a wall, with a gap at the right and the left end in turn. The last row is
// open, so that the way ends in either corner.
inline bool is_winding_wall(Cell cell) {
    const Int gap = cell.row % 4 == 1 ? cell.width - 1 : 0;
    return cell.row % 2 && cell.row + 1 < cell.rows() && cell.column != gap;
}

// Returns nothing where the style leaves the value to its spread.
inline std::optional<Int> from_block(const Style& style, Cell cell) {
    if (is_odd_one(style, cell)) return style.odd;
    const std::vector<Int>& block = style.block;
    const Int length = block.size();
    if (!length) return {};
    switch (style.layout) {
        case Layout::in_parts: return block[std::min(cell.index * length / cell.count, length - 1)];
        case Layout::winding: return is_winding_wall(cell) ? block.back() : block.front();
        case Layout::walled:
            return cell.row && cell.row + 2 == cell.rows() ? block.back() : block.front();
        default: return block[(cell.row + cell.column) % length];
    }
}

}  // namespace judge
