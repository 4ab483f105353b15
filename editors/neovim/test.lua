-- Edits a script and a level in a real Neovim, with the set-up beside this file. `.ci/editors` runs it.

local function until_true(what, holds)
  assert(vim.wait(120000, holds, 10), "waited in vain for " .. what)
end

local function marks(count)
  until_true(count .. " marks", function()
    return #vim.diagnostic.get(0) == count
  end)
  return vim.diagnostic.get(0)
end

-- Neovim itself turns the cursor's byte into a UTF-16 column.
local function ask(method, line, before)
  local text = vim.api.nvim_buf_get_lines(0, line - 1, line, true)[1]
  vim.api.nvim_win_set_cursor(0, { line, assert(text:find(before, 1, true)) - 1 })
  local params = vim.lsp.util.make_position_params(0, "utf-16")
  params.range = { start = params.position, ["end"] = params.position }
  params.context = method == "codeAction" and { diagnostics = {} } or nil
  local _, answer = next(assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 120000)))
  return assert(answer.result, method .. " gave nothing")
end

local function test()
  vim.fn.mkdir("mes élèves/levels", "p")
  vim.fn.writefile({ "fn launch(target) {\r", "}\r" }, "mes élèves/drill.rhai")
  vim.cmd("edit " .. vim.fn.fnameescape("mes élèves/drill.rhai"))
  assert(vim.bo.fileformat == "dos")
  local line = '    print("🐷é"); target.enrgy -= 1; pig_at(0).hit(1);'
  vim.api.nvim_buf_set_lines(0, 1, 1, true, { line, "    target.energy =- 1;" })

  local mark = marks(2)[1]
  assert(line:sub(mark.col + 1, mark.end_col) == "enrgy", vim.inspect(mark))
  for left, at in ipairs({ { 3, "=-" }, { 2, "enrgy" } }) do
    vim.lsp.util.apply_workspace_edit(ask("codeAction", at[1], at[2])[1].edit, "utf-16")
    marks(2 - left)
  end
  local mended = vim.api.nvim_buf_get_lines(0, 1, 3, true)
  assert(vim.deep_equal(mended, { (line:gsub("enrgy", "energy")), "    target.energy -= 1;" }), vim.inspect(mended))

  assert(ask("completion", 2, "energy")[1].label == "energy")
  assert(ask("hover", 2, "pig_at").contents.value:find("The pig in a slot"))
  assert(ask("signatureHelp", 2, "0)").signatures[1].label == "pig_at(x)")
  assert(ask("definition", 2, "target").uri == vim.uri_from_bufnr(0))
  local helper = ask("definition", 2, "hit")
  assert(vim.fn.readfile(vim.uri_to_fname(helper.uri))[helper.range.start.line + 1]:find("fn hit"))

  vim.o.hidden = true
  vim.cmd("edit " .. vim.fn.fnameescape("mes élèves/levels/one.txt"))
  vim.api.nvim_buf_set_lines(0, 0, -1, true, { "regular", "kign" })
  until_true("the level's mark", function()
    local first = vim.diagnostic.get(0)[1]
    return first and first.lnum == 1 and first.message:find("did you mean `king`")
  end)
end

local passed, reason = xpcall(test, debug.traceback)
io.stdout:write(passed and "Neovim: ok\n" or reason .. "\n")
vim.cmd(passed and "qall!" or "cquit!")
