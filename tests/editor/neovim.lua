-- Run by test_neovim.py, on the game that it has opened. Writes what Neovim made of the server.
local seen = {}

local function shown()
  return vim.tbl_map(function(it)
    local line = vim.api.nvim_buf_get_lines(0, it.lnum, it.lnum + 1, true)[1]
    return { it.code or it.user_data.lsp.code, line:sub(it.col + 1, it.end_col) }
  end, vim.diagnostic.get(0))
end

-- By its code, since a half-typed line may be sent too, and has a fault of its own.
local function faults(code)
  local function is_shown()
    local first = vim.diagnostic.get(0)[1]
    return (first and (first.code or first.user_data.lsp.code)) == code
  end
  assert(vim.wait(30000, is_shown, 10), "the diagnostics never came to " .. (code or "none"))
  return shown()
end

local function ask(method, params)
  params.textDocument = { uri = vim.uri_from_bufnr(0) }
  local id, answer = next(assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 30000)))
  return answer.result, vim.lsp.get_client_by_id(id).offset_encoding
end

local function run()
  seen.opened = faults("not-on-table")
  local at = { line = 2, character = 0 }
  local fixes, encoding = ask("codeAction", { range = { start = at, ["end"] = at }, context = { diagnostics = {} } })
  vim.lsp.util.apply_workspace_edit(fixes[1].edit, encoding)
  faults(nil)
  seen.hover = ask("hover", { position = at }).contents.value

  vim.cmd("normal! GoZoë: 9d takes kd")
  seen.typed = faults("face-in-sum")
  vim.cmd("normal! $2bCtrails")
  faults(nil)
  local edits = ask("formatting", { options = { tabSize = 2, insertSpaces = true } })
  vim.lsp.util.apply_text_edits(edits, vim.api.nvim_get_current_buf(), encoding)
  seen.lines = vim.api.nvim_buf_get_lines(0, 0, -1, true)
end

seen.error = select(2, pcall(run))
vim.fn.writefile({ vim.fn.json_encode(seen) }, "seen.json")
vim.cmd("qall!")
