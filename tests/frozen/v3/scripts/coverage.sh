# shellcheck shell=bash
sortie dodge boss.json --json | grep -q '"unplayedPhases": *\[\]'
sortie playtest boss.json --runs 2 --verse fan --json | grep -q '"difficulties"'
