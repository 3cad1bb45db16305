#include "formats/files/archive.hpp"

#include <utility>

namespace sortie {
namespace {

thread_local Archive* mounted_archive = nullptr;

}  // namespace

MountedArchive::MountedArchive(Archive* archive)
    : earlier_(std::exchange(mounted_archive, archive)) {}

MountedArchive::~MountedArchive() { mounted_archive = earlier_; }

Archive* MountedArchive::current() { return mounted_archive; }

}  // namespace sortie
