-- Starts `popwing lsp` for scripts, art and levels. It is for Neovim 0.8 or later.

vim.filetype.add({ extension = { rhai = "rhai" } })

vim.api.nvim_create_autocmd("FileType", {
  pattern = "rhai",
  callback = function()
    vim.bo.commentstring = "// %s"
    -- Rust's colours are close enough.
    vim.schedule(function()
      vim.bo.syntax = "rust"
    end)
  end,
})

vim.api.nvim_create_autocmd({ "BufReadPost", "BufNewFile" }, {
  pattern = { "*.rhai", "*.art", "pack.toml", "*/levels/*.toml", "*/levels/*.txt" },
  callback = function()
    vim.lsp.start({ name = "popwing", cmd = { "popwing", "lsp" }, root_dir = vim.fn.getcwd() })
  end,
})
