"""Small automatic changes to an answer: operators, constants, axes, slices and dropped terms."""

import ast
import copy

SWAPS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult],
    ast.FloorDiv: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.Pow: [ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
}
TWINS = {"sum": "mean", "min": "max", "argmin": "argmax", "std": "var", "zeros": "ones"}
TWINS |= {twin: name for name, twin in TWINS.items()}


def mutants(source):
    """Return the source of each mutant of an answer cell, by the first line in which it differs."""
    tree = ast.parse(source)
    original = ast.unparse(tree).splitlines()
    found = {}
    for index, node in enumerate(ast.walk(tree)):
        for replacement in _replacements(node):
            mutant = copy.deepcopy(tree)
            target = list(ast.walk(mutant))[index]
            text = ast.unparse(ast.fix_missing_locations(_Swap(target, replacement).visit(mutant)))
            changed = [b for a, b in zip(original, text.splitlines(), strict=False) if a != b]
            if changed and _compiles(text):
                found[changed[0].strip()] = text
    return found


def _replacements(node):
    def changed(**fields):
        return type(node)(**dict(ast.iter_fields(node)) | fields)

    match node:
        case ast.BinOp(left, op, right):
            yield from (changed(op=other()) for other in SWAPS.get(type(op), []))
            yield from (left, right)
        case ast.AugAssign(op=op) | ast.BoolOp(op=op):
            yield from (changed(op=other()) for other in SWAPS.get(type(op), []))
        case ast.Compare(ops=[op, *rest]):
            yield from (changed(ops=[other(), *rest]) for other in SWAPS.get(type(op), []))
        case ast.UnaryOp(operand=operand) | ast.Attribute(value=operand, attr="T"):
            yield operand
        case ast.Attribute(attr=name) if name in TWINS:
            yield changed(attr=TWINS[name])
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value) | float(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Slice(lower, upper, step) if lower or upper or step:
            yield ast.Slice()
        case ast.Call(keywords=keywords):
            yield from (changed(keywords=[k for k in keywords if k is not one]) for one in keywords)


class _Swap(ast.NodeTransformer):
    def __init__(self, target, replacement):
        self.target, self.replacement = target, replacement

    def visit(self, node):
        return self.replacement if node is self.target else self.generic_visit(node)


def _compiles(text):
    try:
        compile(text, "<mutant>", "exec")
    except SyntaxError:
        return False
    return True
