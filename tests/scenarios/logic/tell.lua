-- Makes a callback that tells of itself with an event, adding its argument if that is a name or a flag.
return function(what)
  return function(_, c, detail)
    local has_detail = type(detail) == "string" or type(detail) == "boolean"
    c:emit("called", { what = has_detail and ("%s(%s)"):format(what, detail) or what })
  end
end
