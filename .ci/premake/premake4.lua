-- Lets Premake 4.3 read a description that is written for Premake 5.

workspace = solution

function filter(terms)
  configuration(type(terms) == "string" and terms:match("^configurations:(.*)") or terms)
end

function symbols()
  flags "Symbols"
end

-- A link to a sibling that is not a library only orders the two.
dependson = links

-- It searches all projects for each link of each project, which would take seconds of every build.
local search_projects, projects = premake.findproject, {}
function premake.findproject(name)
  if projects[name] == nil then
    projects[name] = search_projects(name) or false
  end
  return projects[name] or nil
end

local write_makefile = premake.make_cpp
function premake.make_cpp(prj)
  -- It names an object after its source's base name, so net/server.c and api/server.c would clash.
  local getbasename = path.getbasename
  function path.getbasename(file)
    local source = path.getrelative(os.getcwd(), path.getabsolute(path.join(prj.location, file)))
    return (source:gsub("%.%a+$", ""):gsub("%.%./", ""):gsub("/", "."):gsub("^%.", ""))
  end
  write_makefile(prj)
  path.getbasename = getbasename
  -- Its makefiles also race with their own mkdir when run in parallel.
  io.printf("%s", "$(OBJECTS) $(TARGET): | $(OBJDIR) $(TARGETDIR)")
end
