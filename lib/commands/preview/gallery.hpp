#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "trace/summary.hpp"

namespace sortie {

struct GalleryCard {
  std::string title;
  std::string picture;  ///< A file beside the page; empty if it could not be drawn.
  std::string page;     ///< A file beside the page that plays the run; may be empty.
  std::vector<Figure> figures;
  std::string name;                   ///< A gun's name in its table; may be empty.
  std::vector<std::string> contents;  ///< A stage's named verses and guns.
  bool wide = false;                  ///< A scene, which needs the room of two fields.
};

/// A page that needs no script and no network.
std::string gallery_page(std::span<const GalleryCard> cards, std::string_view mode);

}  // namespace sortie
