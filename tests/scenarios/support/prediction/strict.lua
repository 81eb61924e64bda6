-- The server asks only when some bit differs, so with this script no correction means that none does.
behavior "strict" {
  state = { surprises = integer() }, -- for a scenario to change on the server
  should_correct = function()
    return true
  end,
}
