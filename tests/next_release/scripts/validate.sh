# shellcheck shell=bash
sortie validate --strict gun.json
