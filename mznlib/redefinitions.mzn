% MiniZinc includes this file in every model.

include "seapearl_clause.mzn";
include "seapearl_sets.mzn";

% MiniZinc's optimiser loses c if it finds b and p true in b <-> (c <-> p). It leaves another name alone.
predicate seapearl_bool_eq_reif(var bool: x, var bool: y, var bool: b);
predicate bool_eq_reif(var bool: x, var bool: y, var bool: b) = seapearl_bool_eq_reif(x, y, b);

% The standard library cannot reify iffall without this.
predicate array_bool_xor_reif(array[int] of var bool: xs, var bool: b);
