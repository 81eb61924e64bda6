---@meta
-- Worker processes and the file system, in the tools' VM.

---@class gait.native
local native = {}

---@return integer # from 1 to 256
function native.core_count() end

---One end of the channel between a process and its worker.
---@class native.Worker

---Starts this program again, with `--worker` and the name of a channel. Raises on failure.
---@return native.Worker channel
function native.start_worker() end

---In the worker, which from then on ends when its starter does. Raises on failure.
---@param name string
---@return native.Worker channel
function native.join_starter(name) end

---Drops warnings, and what simulation scripts print.
---@param is_muted boolean
function native.mute_log(is_muted) end

---In the starter, it also kills the worker and waits for it.
---@param channel native.Worker
function native.end_worker(channel) end

---@param channel native.Worker
---@param message string
---@return boolean # false when the other end is gone
function native.send_message(channel, message) end

---Waits for a whole message.
---@param channel native.Worker
---@return string? # nothing when the other end is gone
function native.receive_message(channel) end

---@param channels native.Worker[] 1 to 256 of them
---@return integer # the index of one that has a message, or whose other end is gone
function native.wait_for_message(channels) end

---@param milliseconds integer
function native.sleep(milliseconds) end

---@param path string
---@return true? ok, string? message
function native.make_directory(path) end

---@param path string of a file or an empty folder
---@return true? ok, string? message
function native.remove_path(path) end

---@return boolean # false when it is plain that no window can open
function native.may_have_display() end

---A file that takes its name only once it is whole. Closing it, or a signal that ends the program, discards it.
---@class native.Draft
local Draft = {}

---A failure shows when the draft is published.
---@param ... string
function Draft:write(...) end

---@param may_replace boolean without it, fails if anything has the name, even a broken link
---@return true? ok, string? cause
function Draft:publish(may_replace) end

function Draft:discard() end

---@param path string
---@return native.Draft? draft, string? cause
function native.open_draft(path) end

---@param path string
---@param size integer bytes to keep
---@return true? ok, string? message
function native.truncate_file(path, size) end

---@param path string
---@return string # changes whenever the file is saved; "" when there is none
function native.file_stamp(path) end

---@param path string
---@return string? # the same for every path and link to one regular file; nil for anything else
function native.file_identity(path) end

---@param path string
---@return string? # from the root, with links resolved; nil when there is no such file
function native.real_path(path) end

---@return string? # of the running program, with links resolved; nil if the system does not tell
function native.program_folder() end

---@param folder string such as "scripts/meta/"
---@return table<string, string> # the text of each file that the program holds from that folder, by name
function native.embedded_files(folder) end
