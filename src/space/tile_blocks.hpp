#pragma once

#include <reprise/space/stage.hpp>

namespace reprise::space::stages {

/// Merges tiles that fill their cells into few boxes: first along a row, and then with an equal run in the row before.
/// One-way tiles merge only across their direction, since each row of them has a surface of its own.
class TileBlocks {
public:
    /// The cells from `left`, `first_row` to before `right`, `end_row`.
    struct Block {
        int left = 0;
        int right = 0;
        int first_row = 0;
        int end_row = 0;
        Material material;
    };

    /// Cells must come row by row, and from left to right.
    void add(int column, int row, const Material& material) {
        if (run_ && run_->first_row == row && run_->right == column && run_->material == material &&
            material.one_way.x == 0) {
            ++run_->right;
            return;
        }
        end_run();
        run_ = Block{column, column + 1, row, row + 1, material};
    }

    /// Whether there are more blocks than a stage can hold, so that further cells need not be added.
    [[nodiscard]] bool overflows() const { return blocks_.size() > Stage::max_edges; }

    [[nodiscard]] const std::vector<Block>& finish() {
        end_run();
        return blocks_;
    }

private:
    void end_run() {
        if (!run_)
            return;
        const Block run = *run_;
        run_.reset();
        if (!this_row_.empty() && blocks_[this_row_.back()].end_row != run.end_row) {
            last_row_.swap(this_row_);
            this_row_.clear();
            next_ = 0;
        }
        while (next_ < last_row_.size() && blocks_[last_row_[next_]].left < run.left)
            ++next_;
        if (next_ < last_row_.size() && run.material.one_way.y == 0) {
            Block& before = blocks_[last_row_[next_]];
            if (before.left == run.left && before.right == run.right && before.end_row == run.first_row &&
                before.material == run.material) {
                before.end_row = run.end_row;
                this_row_.push_back(last_row_[next_]);
                return;
            }
        }
        this_row_.push_back(blocks_.size());
        blocks_.push_back(run);
    }

    std::vector<Block> blocks_;
    std::optional<Block> run_;
    std::vector<std::size_t> last_row_; ///< The blocks that reach the row before, from left to right.
    std::vector<std::size_t> this_row_;
    std::size_t next_ = 0; ///< In `last_row_`.
};

} // namespace reprise::space::stages
