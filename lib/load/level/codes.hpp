#pragma once

#include <array>

#include "formats/source/code.hpp"

namespace sortie::code {

inline constexpr DiagnosticCode kDuplicateCell{
    "duplicate-cell", Severity::error, "a layer has two cells at one position",
    "A game would keep whichever it loads last, so the file does not say what the player gets. A "
    "merge often leaves both sides' cells behind. Delete one of them."};
inline constexpr DiagnosticCode kCellRange{
    "cell-range", Severity::error, "a coordinate or tile is outside what the format can hold",
    "sortie never wraps a number round. JSON holds coordinates up to 1,000,000,000 either way, a "
    "Godot scene -32,768 to 32,767, and a Tiled map of fixed size only its own cells. A dual grid "
    "needs one more row and column than the cells that it draws: enlarge the map, or pass --clip. "
    "Tiled has flips but no alternative tiles, so use five-flags there in place of five-alt."};
inline constexpr DiagnosticCode kLayerData{
    "layer-data", Severity::error, "a layer's data is damaged",
    "It is cut short, does not decode, or does not agree with the layer's size. sortie does not "
    "guess at the rest, and leaves the file as it is. Restore it from version control."};
inline constexpr DiagnosticCode kUnsupportedMap{
    "unsupported-map", Severity::error, "the level is of a kind that sortie cannot handle",
    "Masks are worked out for square cells in straight rows, so isometric, staggered and hexagonal "
    "maps are refused. Godot 3, CSV, text and PNG levels are read but never written, and LDtk "
    "projects are written only with --layout rules: send the result to a .json or .tmx file with "
    "-o."};
inline constexpr DiagnosticCode kUnknownLayer{
    "unknown-layer", Severity::error, "a name does not pick out one layer",
    "Names match in any case. Where two layers share a name, give the path: Parent/Child, or "
    "./Child for one at the top. NAME:N is layer N of a Godot TileMap. The physical layer cannot "
    "also be a visual one, since rebuilding it would destroy it."};
inline constexpr DiagnosticCode kUnknownMask{
    "unknown-mask", Severity::error, "a tileset's table does not fit its layout or the level",
    "A dual grid has masks 1 to 15 and edge16 has 0 to 15; in blob47 a corner counts only with "
    "both its sides. With \"fallback\": false, every mask that a level needs must be in \"tiles\", "
    "and each mask needs a variant whose weight is above 0."};
inline constexpr DiagnosticCode kStaleVisual{
    "stale-visual", Severity::warning, "the visual layer does not follow from the physical one",
    "What the player sees is not what they collide with. Run `sortie tiles build --in-place`. "
    "validate does not know your tileset, so it warns only when no offset and layout explains the "
    "layer; `sortie tiles build --check` is the exact test."};
inline constexpr DiagnosticCode kCoveredTile{
    "covered-tile", Severity::warning, "a cell of another source lies where a tile belongs",
    "Cells of other sources are taken for decoration and kept, but a cell holds one tile, so a "
    "rebuild replaces this one. Put decoration that overlaps the terrain on a layer of its own."};
inline constexpr DiagnosticCode kNothingSolid{
    "nothing-solid", Severity::warning, "no cell of the physical layer is solid",
    "The rebuilt layer gets no tiles. Unless the level is meant to be empty, check the name of the "
    "physical layer and the value of --solid."};
inline constexpr DiagnosticCode kUnknownTile{
    "unknown-tile", Severity::warning, "a layer is given a tile that its Godot tile set lacks",
    "Godot draws nothing for such a cell. The usual cause is a wrong --source-id or --layout."};
inline constexpr DiagnosticCode kUnseenMask{
    "unseen-mask", Severity::warning, "a level does not show the tile for some masks",
    "`tiles learn` can only read off what is painted. Paint the missing shapes and learn again, or "
    "add those masks to the file by hand."};
inline constexpr DiagnosticCode kAmbiguousGrid{
    "ambiguous-grid", Severity::warning, "a CSV grid holds both 0 and -1",
    "Tiled exports -1 for an empty cell and 0 for its first tile, while most other tools write 0 "
    "for an empty cell. A full grid with both is read as Tiled's. `--empty -1` says that this is "
    "right, and `--empty 0` makes both open."};
inline constexpr DiagnosticCode kTerrainSeam{
    "terrain-seam", Severity::warning, "two neighbours disagree about a side or a corner",
    "Both tiles belong to one terrain set, or Wang set, and give the place where they meet "
    "different terrains. `sortie preview --seams` shows where, and `sortie tiles build --layout "
    "terrain` mends all that the tile set has tiles for."};
inline constexpr DiagnosticCode kMissingTerrainTile{
    "missing-terrain-tile", Severity::warning,
    "a cell needs a terrain tile that the tile set lacks",
    "The cell has the closest tile that there is, which may leave a seam or lead into nothing. The "
    "message lists the sides and corners of the missing tile that have a terrain. Draw that tile, "
    "or change the level. If the cells are on the map's edge and the ground should run on past it, "
    "pass --extend-edges."};
inline constexpr DiagnosticCode kMissingResource{
    "missing-resource", Severity::warning,
    "a level names a tile set, picture or scene that cannot be read",
    "The file is not there, is damaged, or is in a form that sortie does not read: a binary .res "
    "or .scn, or a picture that is not a PNG, JPEG or WebP. The message says what was assumed in "
    "its place. Godot saves a resource as text if its name ends in .tres or .tscn."};
inline constexpr DiagnosticCode kLayerOffset{
    "layer-offset", Severity::warning, "a visual layer is saved a whole tile out of place",
    "A dual grid lies half a tile up and left of the physical one, or with `--offset 0.5` down and "
    "right. This layer's saved position is the other of the two, so its tiles miss their cells."};
inline constexpr DiagnosticCode kSeam{
    "seam", Severity::warning, "two tiles do not match where they meet",
    "The tiles are flipped and turned, so every edge with the same solid corners must carry the "
    "same pixels. Redraw the edge, or raise --tolerance if the difference is only texture."};

inline constexpr DiagnosticCode kUnknownRule{
    "unknown-rule", Severity::error, "an LDtk rule has a setting that sortie does not know",
    "sortie follows the auto-layer rules of LDtk 1.0 to 1.5, and does not guess at any other. Open "
    "and save the project in LDtk to rebuild that layer. `validate` only warns that it could not "
    "check the rules."};

inline constexpr DiagnosticCode kBodyInWall{
    "body-in-wall", Severity::warning, "a moving body starts inside a wall",
    "The middle of a CharacterBody2D's or RigidBody2D's shape lies in a tile or a static body that "
    "its collision mask includes. The engine pushes it out in any direction, or it stays stuck. "
    "Move the body, or allow this code if a script places it."};

inline constexpr std::array kLevelCodes{
    &kBodyInWall,  &kUnknownRule,       &kDuplicateCell, &kCellRange,
    &kLayerData,   &kUnsupportedMap,    &kUnknownLayer,  &kStaleVisual,
    &kCoveredTile, &kNothingSolid,      &kUnknownTile,   &kUnseenMask,
    &kSeam,        &kAmbiguousGrid,     &kTerrainSeam,   &kMissingResource,
    &kLayerOffset, &kMissingTerrainTile};
inline constexpr std::array kTilesetCodes{&kUnknownMask};

}  // namespace sortie::code
