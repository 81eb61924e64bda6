-- The checks of `make layers`, each on a small project with one fault.
local lu = require "luaunit"
local support = require "tests.cli.support"

local ci = support.quote(support.root) .. "/.ci/"

local SOUND = {
  ["runtime/include/gait.h"] = "#include <stdint.h>\n",
  ["runtime/core/a.h"] = '#include "gait.h"\n',
  ["runtime/platform/a.c"] = '#include <unistd.h>\n#include "core/a.h"\n',
  ["runtime/world/a.h"] = '#include "core/a.h"\n#include <cglm/vec3.h>\n',
  ["runtime/tools/a.h"] = '#include "gait.h"\n',
  ["runtime/tools/a.c"] = '#include "tools/a.h"\n',
  ["runtime/adapters/a/a.h"] = '#include "world/a.h"\n',
  ["runtime/adapters/b/b.h"] = '#include "adapters/a/a.h"\n',
  ["runtime/adapters/c/c.h"] = '#include "adapters/b/b.h"\n',
  ["bindings/lua/a.h"] = '#include <lua.h>\n#include "gait.h"\n',
  ["bindings/tools/b.h"] = '#include "lua/a.h"\n',
  ["bindings/play/a.c"] = '#include "tools/b.h"\n',
  ["scripts/loader/a.lua"] = 'return require "loader.b"\n',
}

TestArrows = {}

function TestArrows.test_a_sound_project_passes()
  support.expect(support.folder(SOUND):shell(ci .. "arrows ."), 0)
end

function TestArrows.test_each_fault_is_named_with_its_place()
  for _, case in ipairs {
    { "runtime/core/x.c", '#include "world/a.h"', "runtime/world comes after runtime/core" },
    { "runtime/core/x.c", '#include "../world/a.h"', "runtime/world comes after runtime/core" },
    { "runtime/include/x.h", "#include <core/a.h>", "runtime/core comes after runtime/include" },
    { "runtime/world/x.c", '#include "lua/a.h"', "bindings/lua comes after runtime/world" },
    { "runtime/tools/x.c", '#include "core/a.h"', "only the public headers" },
    { "runtime/platform/x.c", "#include <lua.h>", "nothing in runtime may include Lua" },
    { "runtime/world/x.c", "#include <unistd.h>", "only runtime/platform" },
    { "bindings/lua/x.c", "# include <sys/stat.h>", "only runtime/platform" },
    { "bindings/lua/x.c", '#include "tools/b.h"', "bindings/tools comes after bindings/lua" },
    { "bindings/play/x.c", '#include "core/a.h"', "only runtime/include" },
    { "bindings/tools/x.c", '#include "tools/a.h"', "only runtime/include" },
    { "runtime/adapters/a/x.c", '#include "adapters/c/c.h"', "in a circle" },
    { "scripts/loader/x.lua", 'require "tools.text"', "may not use scripts/tools" },
    { "scripts/loader/x.lua", "local a = require('tools.text').exact", "may not use scripts/tools" },
  } do
    local folder = support.folder(SOUND)
    folder:write(case[1], "\n" .. case[2] .. "\n")
    support.expect(folder:shell(ci .. "arrows ."), 1, case[1] .. ":2: ", case[3])
  end
end

function TestArrows.test_a_new_folder_must_be_given_a_place()
  local folder = support.folder(SOUND)
  folder:write("runtime/extras/a.c", "")
  support.expect(folder:shell(ci .. "arrows ."), 1, "runtime/extras has no place")
end

TestExports = {}

local HEADER = [[
#include <string.h>
typedef int callback(int);
static inline int inlined(void) { return 0; }
const char *const *first(void);
int second(int (*visit)(int));
]]
local FIRST = "const char *const *first(void) { return 0; }\n"
local SECOND = "int second(int (*visit)(int)) { return visit(1); }\n"

---@param static_source string
---@param shared_source string
---@return table result
local function check_exports(static_source, shared_source)
  local files = { ["a.h"] = HEADER, ["a.headers"] = "a.h\n", ["a.c"] = static_source, ["so.c"] = shared_source }
  local build = "gcc -c a.c && ar rcs liba.a a.o && gcc -shared -fPIC so.c -o liba.so.1 && "
  return support.folder(files):shell(build .. ci .. "exports . .")
end

function TestExports.test_exactly_the_declared_functions_pass()
  local result = check_exports(FIRST .. SECOND, FIRST .. SECOND)
  support.expect(result, 0)
  lu.assertEquals(result.output, "")
end

function TestExports.test_a_name_that_no_header_declares()
  local sound = FIRST .. SECOND
  support.expect(check_exports(sound .. "int table[2] = {1};", sound), 1, "liba.a: exports table,")
  support.expect(check_exports(sound, sound .. "void inner(void) {}"), 1, "liba.so.1: exports inner,")
end

function TestExports.test_a_declared_function_that_is_missing()
  support.expect(
    check_exports(FIRST, SECOND),
    1,
    "liba.a: does not export second,",
    "liba.so.1: does not export first,"
  )
end

support.main()
