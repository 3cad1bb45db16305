# The fixtures are guarded as a game's data would be. `sortie test fixtures/sortie.suite.json
# --update`, or the target fixtures_update, accepts a change.
sortie_add_suite(fixtures SUITE ../../fixtures/sortie.suite.json SHARDS 2)
