"""The one shell classifier: what a command line is, and what came of it.

Start at `command_line`. `tokens` and `syntax` turn the text into a tree, and `wrappers`, `runners`
and `programs` say what each command in it is. When the line has ended, `outcomes` lists the ways
it could have gone, `output` and `signs` read what it printed, and `verdict` keeps what is certain.
"""
