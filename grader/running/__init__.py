"""Running students' code: inputs go into a child process, and lines of untrusted text come out.

    runner       the grader's side: hands out tasks and reads the replies
    starting     forks or spawns a child for it
    watch        holds each child to the `limits`
    warm         the process that has the libraries imported, and forks the children
    confinement  what a child may open, and what it may ask of the kernel
    child        runs the tasks on their `inputs`, with `stand_ins` for what is off limits

The warm process imports this package, so nothing in it may import a solution.
"""
