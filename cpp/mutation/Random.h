// Random numbers that are the same with every standard library.

#ifndef MASCOD_MUTATION_RANDOM_H
#define MASCOD_MUTATION_RANDOM_H

#include <cstdint>
#include <iterator>
#include <random>

namespace mascod {

/// The C++ standard fixes the engine's output but not that of its
/// distributions, so none is used.
class Random {
public:
  explicit Random(uint64_t randomSeed) : engine(randomSeed) {}

  uint64_t bits() { return engine(); }
  /// A number in [0, bound).
  uint64_t below(uint64_t bound) { return bits() % bound; }
  template <typename Range>
  auto pick(const Range &range) {
    return *std::next(std::begin(range), below(std::size(range)));
  }

private:
  std::mt19937_64 engine;
};

} // namespace mascod

#endif // MASCOD_MUTATION_RANDOM_H
