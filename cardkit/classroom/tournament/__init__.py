"""Students' player files, run on the same secret deals. This runs their code, and is not a sandbox."""
