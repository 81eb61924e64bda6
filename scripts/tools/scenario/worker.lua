-- What a worker of `gait run --jobs` loads.
local make_plan = require "tools.scenario.plan"
local runner = require "tools.scenario.runner"
local sharing = require "tools.scenario.sharing"

---@param setup { options: table, connect: native.Address?, count: integer }
---@return fun(group: integer): scenario.Result[]
return function(setup)
  local plan = make_plan(setup.options, setup.connect)
  if #plan.cases ~= setup.count then
    error("the files changed while the workers were loading; run the command again", 0)
  end
  return sharing.group_runner(plan.cases, function(number)
    return runner.run_case(plan.cases, number, plan.options)
  end)
end
