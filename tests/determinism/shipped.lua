-- Every script in scripts/modes. tests/cli/determinism_test.lua fails when one is missing here.
return { "dash", "glide", "grapple", "ladder", "ledge_hang", "slide", "sprint", "zipline" }
