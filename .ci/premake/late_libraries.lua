-- The names by which a Linux program finds the libraries that it loads on first use.
local output_of = dofile("tools.lua").output_of

-- Of a global string, in C or C++.
local function definition_of(name, text)
  return ('extern const char %s[];\nconst char %s[] = "%s";\n'):format(name, name, text)
end

-- The C source of a name that late_library.h declares. It comes from linking an empty stub with the library, so it is
-- the one that this compiler and these flags would record. The package takes its dependencies from the same stub.
local function soname_source(generated, name)
  local stub = generated .. "/needs_" .. name .. ".so"
  local command = "%s %s -shared -nostdlib -o '%s' -Wl,--no-as-needed -l%s 2>&1 && objdump -p '%s'"
  local output = output_of(command:format(os.getenv "CC" or "cc", os.getenv "LDFLAGS" or "", stub, name, stub))
  local soname = output:match("NEEDED +(lib" .. name .. "%S+)")
  -- Not an error here, since libgait builds without the library.
  return soname and definition_of("gait_" .. name .. "_soname", soname)
    or ('#error "the shared library lib%s was not found; `make deps` gets it"\n'):format(name)
end

-- The C source of the mangled name of each function of Recast, which is C++. They differ between its releases.
local function recast_symbols_source()
  local command = "objdump -T `%s %s -print-file-name=libRecast.so` 2>&1"
  local lines, is_known = {}, {}
  local listing = output_of(command:format(os.getenv "CC" or "cc", os.getenv "LDFLAGS" or ""))
  for symbol, length, rest in listing:gmatch "%s(_Z(%d+)(rc[%w_]+))" do
    local name = rest:sub(1, tonumber(length))
    lines[#lines + 1] = not is_known[name] and definition_of("gait_symbol_of_" .. name, symbol) or nil
    is_known[name] = true
  end
  return table.concat(lines)
end

return { soname_source = soname_source, recast_symbols_source = recast_symbols_source }
