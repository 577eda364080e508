#ifndef MASCOD_EXECUTION_VALUES_H
#define MASCOD_EXECUTION_VALUES_H

#include "execution/Memory.h"
#include "llvm/ADT/SmallVector.h"

namespace mascod {

/// Values that left the program, in order. Unused bits are zero, and all NaNs
/// are one.
class Values {
public:
  struct Value {
    int64_t port;
    llvm::ArrayRef<int64_t> shape;
    llvm::ArrayRef<uint8_t> data;
  };

  size_t size() const { return ends.size(); }
  /// Of the finished values.
  size_t bytes() const { return finished; }
  Value operator[](size_t index) const {
    End start = index == 0 ? End{} : ends[index - 1], end = ends[index];
    return {end.port,
            {sizes.data() + start.sizes, sizes.data() + end.sizes},
            {data.data() + start.data, data.data() + end.data}};
  }
  bool operator==(const Values &other) const {
    return size() == other.size() && sizes == other.sizes && data == other.data;
  }

  /// A value is appended piece by piece, and then finished.
  void append(const uint8_t *piece, size_t length) {
    data.append(piece, piece + length);
  }
  Bytes unfinished() { return Bytes(data).drop_front(finished); }
  void finish(int64_t port, llvm::ArrayRef<int64_t> shape) {
    sizes.append(shape.begin(), shape.end());
    finished = data.size();
    ends.push_back({port, sizes.size(), data.size()});
  }
  void clear() {
    ends.clear();
    sizes.clear();
    data.clear();
    finished = 0;
  }

private:
  struct End {
    int64_t port;
    size_t sizes, data;
  };
  llvm::SmallVector<End, 0> ends;
  llvm::SmallVector<int64_t, 0> sizes;
  llvm::SmallVector<uint8_t, 0> data;
  size_t finished = 0;
};

} // namespace mascod

#endif // MASCOD_EXECUTION_VALUES_H
