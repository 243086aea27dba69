#include "diagnose/fit/least_squares.hpp"

#include <cmath>
#include <cstddef>
#include <numeric>
#include <utility>

namespace raypick::detail {
namespace {

double dot_product(const Numbers& a, const Numbers& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// Solves the damped normal equations by Gauss-Jordan elimination. They are positive definite, so no pivoting
/// is needed.
Numbers damped_step(const std::vector<Numbers>& jacobian, const Numbers& residuals, double damping) {
    const std::size_t count = jacobian.size();
    std::vector<Numbers> rows(count);
    for (std::size_t row = 0; row < count; ++row) {
        for (const Numbers& column : jacobian)
            rows[row].push_back(dot_product(jacobian[row], column));
        rows[row].push_back(-dot_product(jacobian[row], residuals));
        rows[row][row] += damping * (rows[row][row] + 1);
    }
    for (std::size_t pivot = 0; pivot < count; ++pivot)
        for (std::size_t row = 0; row < count; ++row) {
            const double factor = row == pivot ? 0 : rows[row][pivot] / rows[pivot][pivot];
            for (std::size_t column = 0; column <= count; ++column)
                rows[row][column] -= factor * rows[pivot][column];
        }
    Numbers step;
    for (std::size_t row = 0; row < count; ++row)
        step.push_back(rows[row][count] / rows[row][row]);
    return step;
}

} // namespace

Numbers least_squares(const std::function<Numbers(const Numbers&)>& residuals_of, Numbers start) {
    // A family that fits at all does so in a handful of steps from the starts that it is given.
    constexpr int most_steps = 25;
    Numbers best = std::move(start);
    Numbers residuals = residuals_of(best);
    double damping = 1e-6;
    for (int step = 0; step < most_steps; ++step) {
        std::vector<Numbers> jacobian;
        for (std::size_t place = 0; place < best.size(); ++place) {
            // A forward difference is most exact with a step near the root of double's epsilon.
            const double change = 1e-7 * (1 + std::abs(best[place]));
            Numbers moved = best;
            moved[place] += change;
            Numbers& column = jacobian.emplace_back(residuals_of(moved));
            for (std::size_t row = 0; row < column.size(); ++row)
                column[row] = (column[row] - residuals[row]) / change;
        }
        Numbers next = damped_step(jacobian, residuals, damping);
        for (std::size_t place = 0; place < best.size(); ++place)
            next[place] += best[place];
        Numbers next_residuals = residuals_of(next);
        const double cost = dot_product(residuals, residuals);
        const double next_cost = dot_product(next_residuals, next_residuals);
        if (!(next_cost <= cost)) {
            damping *= 10;
            continue;
        }
        best = std::move(next);
        residuals = std::move(next_residuals);
        damping /= 10;
        if (next_cost >= 0.9999 * cost)
            break;
    }
    return best;
}

} // namespace raypick::detail
