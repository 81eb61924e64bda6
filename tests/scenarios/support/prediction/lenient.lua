behavior "lenient" {
  state = { score = 0 },
  should_correct = function(_, _, difference)
    if difference.offset.y == 0 and not (difference.mode_differs or difference.state_differs) then
      return difference.distance > 50
    end
  end,
}
