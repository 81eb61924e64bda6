-- Goes to the first character that touches it.
prop "gem" {
  listens_for = { "trigger_entered" },
  on_event = function(self, p)
    p:emit "collected"
    p:remove()
  end,
}
