-- Uses `astragal lsp` as a writer in Neovim does, by the keys that the manual gives. `.ci/editor` runs it.

local manual = table.concat(vim.fn.readfile("docs/editors.md"), "\n")
local set_up = assert(manual:match("```text init%.lua\n(.-)```"))
assert(load(set_up))()
vim.o.showmode, vim.o.report = false, 999

-- A script's Neovim ends with code 0 if it is left waiting for a key.
local failures, is_finished = 0, false
vim.api.nvim_create_autocmd("VimLeave", {
  callback = function()
    if not is_finished then os.exit(1) end
  end,
})

local GAME = [[
game "🎲 Dash"
source notes "Notes" containing "from the pier"
set aside "the title" [notes "Notes ... pier"]

board line of 8 [assumed]
track path = 1 to 8, off [assumed]
spaces étapes = 3, 6 [assumed]
pieces 2 horses [notes "Élodie ... horses"]
dice 1: 1 to 2 [assumed]
define 𐐨 = 0 [assumed]
forbid landing in étapes when 𐐨 < own horses in étapes [assumed]
win when all own horses finished [assumed]
]]
local NOTES = "Notes from the pier\n\n🎲 Élodie says that each child has two *horses*.\n"
local SLIP = GAME:gsub("< own horses", "< own horsse")

local function same(found, wanted)
  assert(vim.deep_equal(found, wanted), ("found %s, not %s"):format(vim.inspect(found), vim.inspect(wanted)))
end

local function wait(what, is_done)
  assert(vim.wait(20000, is_done, 10), "waited in vain for " .. what)
end

local function press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), "mtx", false)
end

local function saved(text)
  return "\239\187\191" .. text:gsub("\n", "\r\n")
end

local function write(path, text)
  vim.fn.mkdir(vim.fs.dirname(path), "p")
  local file = assert(io.open(path, "wb"))
  file:write(text)
  file:close()
end

local function on_disk()
  vim.cmd("silent write")
  return vim.fn.readblob(vim.api.nvim_buf_get_name(0))
end

-- As Notepad would have saved it, in a folder whose name must be escaped.
local function open(game, texts)
  local folder = vim.fn.tempname() .. "/mes jeux [é]"
  for name, text in pairs(texts or { ["notes.txt"] = NOTES:gsub("\n", "\r\n") }) do
    write(folder .. "/sources/" .. name, text)
  end
  write(folder .. "/tâb.game", saved(game))
  vim.cmd.edit({ vim.fn.fnameescape(folder .. "/tâb.game"), bang = true, mods = { silent = true } })
  wait("the server", function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
  return folder
end

local function caret_on(words)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\V" .. words, "c") > 0, words)
end

local function from_caret()
  return vim.api.nvim_get_current_line():sub(vim.fn.col("."))
end

local function findings(count)
  wait(count .. " findings", function() return #vim.diagnostic.get(0) == count end)
  return vim.diagnostic.get(0)
end

local tests = {}

function tests.a_mistake_is_underlined_as_it_is_typed()
  open(GAME)
  caret_on("horses in")
  press("cwhorsse<Esc>")
  local found = findings(1)[1]
  same(vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {}), { "horsse" })
  vim.cmd("silent undo")
  findings(0)
end

function tests.a_hint_is_a_quick_fix()
  open(SLIP)
  findings(1)
  caret_on("forbid")
  vim.ui.select = function(fixes, _, choose)
    choose(fixes[1])
  end
  press("gra")
  findings(0)
  same(on_disk(), saved(GAME))
end

-- The menu comes while Neovim waits for the next key, so another Neovim is typed into.
function tests.a_name_is_completed()
  local line = "forbid landing in étapes when 𐐨 < own horses in ét"
  open(GAME .. line .. "\n")
  local other = vim.fn.jobstart({ vim.v.progpath, "--clean", "--headless", "--embed", "-n" }, { rpc = true })
  local function there(code, ...)
    return vim.rpcrequest(other, "nvim_exec_lua", code, { ... })
  end
  there(set_up)
  there("vim.lsp.config('astragal', { capabilities = ... })", vim.lsp.config.astragal.capabilities)
  there("vim.cmd.edit(vim.fn.fnameescape(...))", vim.api.nvim_buf_get_name(0))
  wait("the server", function() return there("return vim.bo.omnifunc") ~= "" end)
  vim.rpcrequest(other, "nvim_input", "GA<C-X><C-O>")
  wait("the name", function() return there("return vim.api.nvim_get_current_line()") ~= line end)
  same(there("return vim.api.nvim_get_current_line()"), line .. "apes")
  vim.fn.jobstop(other)
end

function tests.a_hover_gives_the_english_and_the_passage()
  open(GAME)
  caret_on("pieces 2")
  press("K")
  wait("the hover", function() return vim.b.lsp_floating_preview end)
  local window = vim.b.lsp_floating_preview
  local shown = table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true), "\n")
  vim.api.nvim_win_close(window, true)
  assert(shown:find("Each player has 2 horses", 1, true), shown)
  assert(shown:find("Élodie says that each child has two \\*horses", 1, true), shown)
end

function tests.a_name_leads_to_its_line_and_a_citation_to_its_passage()
  local folder = open(GAME)
  caret_on("< own horses in \\zsétapes")
  press("<C-]>")
  same(from_caret(), "étapes = 3, 6 [assumed]")
  caret_on("Élodie")
  press("<C-]>")
  same(vim.api.nvim_buf_get_name(0), vim.uv.fs_realpath(folder .. "/sources/notes.txt"))
  same(from_caret(), "Élodie says that each child has two *horses*.")
end

function tests.a_web_page_is_shown_as_it_was_read()
  open(GAME, { ["notes.html"] = "<html><p>" .. NOTES:gsub("\n\n", "<p>"):gsub("child", "<i>child</i>") })
  caret_on("Élodie")
  press("<C-]>")
  same({ vim.fn.expand("%:t"), vim.bo.readonly }, { "notes.html.txt", true })
  same(from_caret(), "Élodie says that each child has two *horses*.")
end

function tests.formatting_does_what_fmt_does()
  local untidy = GAME:gsub(" = ", "="):gsub("\n\n", "\n\n\n\n")
  local other = open(untidy) .. "/other.game"
  write(other, saved(untidy))
  same(vim.system({ "astragal", "fmt", other }):wait().code, 0)
  vim.lsp.buf.format({ timeout_ms = 20000 })
  assert(on_disk() ~= saved(untidy))
  same(on_disk(), vim.fn.readblob(other))
end

function tests.words_are_coloured()
  open(GAME)
  for words, kind in pairs({ ["when 𐐨 < \\zsown"] = "keyword", ["𐐨 <"] = "variable", ["[notes"] = "macro" }) do
    caret_on(words)
    local tokens
    wait("colours", function()
      vim.cmd.redraw()
      tokens = vim.lsp.semantic_tokens.get_at_pos(0, vim.fn.line(".") - 1, vim.fn.col(".") - 1) or {}
      return #tokens > 0
    end)
    same({ tokens[1].type, tokens[1].start_col }, { kind, vim.fn.col(".") - 1 })
  end
end

-- Neovim would choose UTF-8, and most editors can count only in UTF-16.
for _, units in ipairs({ "utf-8", "utf-16" }) do
  local code
  vim.lsp.config("astragal", {
    capabilities = { general = { positionEncodings = { units } } },
    on_exit = function(it) code = it end,
  })
  for name, test in vim.spairs(tests) do
    local is_ok, why = pcall(test)
    failures = failures + (is_ok and 0 or 1)
    io.write(("%s (%s): %s\n"):format(name, units, is_ok and "ok" or why))
    vim.cmd("silent %bwipeout!")
  end
  local client = vim.lsp.get_clients()[1]
  same(client.offset_encoding, units)
  client:stop()
  wait("the server's end", function() return code and #vim.lsp.get_clients() == 0 end)
  same(code, 0)
end
is_finished = true
vim.cmd.cquit({ count = math.min(failures, 1) })
