# shellcheck shell=bash
# shellcheck disable=SC2016 # $id and $schema are JSON's.
sortie validate --strict gun.json

mkdir -p own/data own/lib
echo '{"$id": "urn:game:day", "format": "date"}' >own/lib/day.json
cat >own/unit.schema.json <<'END'
{"$schema": "https://json-schema.org/draft/2020-12/schema", "unevaluatedProperties": false,
 "properties": {"id": {"x-id": "unit"}, "guard": {"x-ref": "unit"}, "since": {"$ref": "urn:game:day"}}}
END
printf 'id,since\nknight,2024-02-29\n' >own/data/army.csv
echo '{id: archer, guard: knight}' >own/data/archer.yaml
echo '{"$schema": "../unit.schema.json", "id": "squire", /* new */ }' >own/data/squire.unit
sortie validate own/data --strict --schema '*.csv=own/unit.schema.json' \
  --schema '*.yaml=own/unit.schema.json' --own-schema --include '*.unit' --jsonc \
  --ref own/lib --check-formats
