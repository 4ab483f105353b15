-- Starts `popwing lsp` for scripts, art and levels. It is for Neovim 0.7 or later.

local config = { name = "popwing", cmd = { "popwing", "lsp" }, root_dir = vim.fn.getcwd() }
local client

local function attach(event)
  if event.file:match("%.rhai$") then
    vim.bo.filetype = "rhai"
    vim.bo.commentstring = "// %s"
    vim.bo.syntax = "rust" -- Rust's colours are close enough.
  end
  if vim.lsp.start then
    vim.lsp.start(config)
  else
    client = client or vim.lsp.start_client(config)
    vim.lsp.buf_attach_client(event.buf, client)
    vim.bo.omnifunc = "v:lua.vim.lsp.omnifunc"
  end
end

vim.api.nvim_create_autocmd({ "BufReadPost", "BufNewFile" }, {
  pattern = { "*.rhai", "*.art", "pack.toml", "*/levels/*.toml", "*/levels/*.txt" },
  callback = attach,
})
