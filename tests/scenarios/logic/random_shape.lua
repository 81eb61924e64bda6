-- What the random trees and their test agree on.
return {
  TREES = 60,
  EVENTS = { "Noise", "Noise.Loud", "Light", "Hurt" },
  TAGS = { "Mood", "Mood.Angry", "Tired" },
}
