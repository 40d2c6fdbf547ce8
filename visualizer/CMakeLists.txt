# The highwater program.
