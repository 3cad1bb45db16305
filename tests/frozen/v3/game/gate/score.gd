# An autoload that counts the gates that have been opened.
extends Node

var opened := 0
