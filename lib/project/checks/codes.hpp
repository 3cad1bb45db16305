#pragma once

#include <array>

#include "formats/source/code.hpp"

namespace sortie::code {

inline constexpr DiagnosticCode kBrokenReference{
    "broken-reference", Severity::error, "a file that Godot must load is not there",
    "An `[ext_resource]`, a `preload`, an `extends`, an autoload or the main scene names it. A "
    "path in the wrong case counts, since it works on Windows and macOS but not in an exported "
    "game. Correct the path, or commit the file."};
inline constexpr DiagnosticCode kMissingPath{
    "missing-path", Severity::warning, "a path that the game may use leads nowhere",
    "It is given to `load` or `change_scene_to_file`, or is an exported property or a setting. The "
    "game starts, and fails only when it uses the path. If the file is made later, end the line of "
    "the script with `# sortie: allow missing-path`."};
inline constexpr DiagnosticCode kMalformedResource{
    "malformed-resource", Severity::error, "the sections of a scene or resource make no whole",
    "One is out of order, or lacks an attribute, or the scene has no single root. Godot refuses "
    "the file. The usual cause is a merge or an edit by hand."};
inline constexpr DiagnosticCode kUndeclaredResource{
    "undeclared-resource", Severity::error, "an ExtResource or SubResource id is not declared",
    "No section above it in the file has that id, so Godot refuses the file. A merge that keeps "
    "one side's nodes and the other's resources leaves this."};
inline constexpr DiagnosticCode kRepeatedResource{
    "repeated-resource", Severity::warning, "two resources of one file have the same id",
    "Godot takes the later for every use, so whatever meant the earlier gets the wrong resource. "
    "Give one a new id, and correct its uses."};
inline constexpr DiagnosticCode kDuplicateUid{
    "duplicate-uid", Severity::warning, "two files have the same uid",
    "One was copied outside the editor. A reference by uid may load either, whatever path it "
    "gives. Delete the uid of the copy, and Godot gives it a new one."};
inline constexpr DiagnosticCode kDuplicateClass{
    "duplicate-class", Severity::error, "two scripts have the same class_name",
    "Godot compiles only one of them. Rename the other's class, or delete the copy."};
inline constexpr DiagnosticCode kResourceCycle{
    "resource-cycle", Severity::error, "a scene, resource or script needs itself",
    "Godot cannot load a scene that contains itself, resources that hold each other, or a script "
    "that extends itself. Keep a path in place of one reference, and load it when it is needed."};
inline constexpr DiagnosticCode kLostNode{
    "lost-node", Severity::warning, "a node of a scene has lost its place",
    "Its parent is gone, or it overrides a node that the instanced or inherited scene no longer "
    "has, or it has the name of a sibling. Godot loads the scene, but moves the node to the root "
    "or drops what was saved. Correct the name, or open the scene and save it."};
inline constexpr DiagnosticCode kDeadConnection{
    "dead-connection", Severity::warning, "a connected signal reaches nothing",
    "The node at one end is gone, or the target's script lacks the method. Godot drops the first "
    "without a word, and reports the second only when the signal fires."};
inline constexpr DiagnosticCode kMissingNode{
    "missing-node", Severity::warning, "a node path names no node",
    "A `$Path`, `%Name`, `get_node`, exported `NodePath` or animation track leads nowhere in its "
    "scene, usually after a rename. If code adds the node, end the line of the script with "
    "`# sortie: allow missing-node`."};
inline constexpr DiagnosticCode kUnknownAction{
    "unknown-action", Severity::warning, "a script reads an input action that is not defined",
    "It is neither in the project's input map, nor built in, nor added by a script, so it is never "
    "pressed. Correct the name, or add the action in the project's settings."};
inline constexpr DiagnosticCode kUnreadFile{
    "unread-file", Severity::warning, "a file of the project was not checked in full",
    "It is past sortie's limit on size, or it holds bytes that are not UTF-8, which Godot "
    "replaces. Save a huge scene as .scn, and any other file as UTF-8."};
inline constexpr DiagnosticCode kUnusedFile{
    "unused-file", Severity::warning, "nothing in the project leads to a file",
    "`--unused` starts from the project's settings, and follows every reference, string and class "
    "name. It cannot follow a path that is wholly computed, or one in a binary resource, so look "
    "before you delete."};
inline constexpr DiagnosticCode kLoadFailed{
    "load-failed", Severity::error, "Godot printed an error as it loaded a file",
    "`--in-engine` has Godot compile each script and load each scene and resource. The message is "
    "the engine's own."};

inline constexpr std::array kProjectCodes{
    &kBrokenReference,  &kMissingPath,    &kMalformedResource, &kUndeclaredResource,
    &kRepeatedResource, &kDuplicateUid,   &kDuplicateClass,    &kResourceCycle,
    &kLostNode,         &kDeadConnection, &kMissingNode,       &kUnknownAction,
    &kUnreadFile,       &kUnusedFile,     &kLoadFailed};

}  // namespace sortie::code
