-- The guide's example. GAIT_USER names a folder in which the package is installed.
local examples = require "tests.docs.examples"
local support = require "tests.cli.support"

function TestTheGuide()
  for _, text in pairs(examples.pages_for "module") do
    examples.run(text, "module", ("ln -s %s/node_modules ."):format(support.quote(assert(os.getenv "GAIT_USER"))))
  end
end

support.main()
