% Each predicate states that b implies the constraint. MiniZinc emits one only if it is
% declared here, and the fully reified form otherwise.

predicate int_eq_imp(var int: x, var int: y, var bool: b);
predicate int_ne_imp(var int: x, var int: y, var bool: b);
predicate int_le_imp(var int: x, var int: y, var bool: b);
predicate int_lt_imp(var int: x, var int: y, var bool: b);

predicate int_lin_eq_imp(array[int] of int: as, array[int] of var int: xs, int: y, var bool: b);
predicate int_lin_ne_imp(array[int] of int: as, array[int] of var int: xs, int: y, var bool: b);
predicate int_lin_le_imp(array[int] of int: as, array[int] of var int: xs, int: y, var bool: b);

predicate bool_eq_imp(var bool: x, var bool: y, var bool: b);
predicate bool_le_imp(var bool: x, var bool: y, var bool: b);
predicate bool_lt_imp(var bool: x, var bool: y, var bool: b);
predicate bool_and_imp(var bool: x, var bool: y, var bool: b);
predicate bool_or_imp(var bool: x, var bool: y, var bool: b);
predicate bool_xor_imp(var bool: x, var bool: y, var bool: b);
predicate bool_clause_imp(array[int] of var bool: xs, array[int] of var bool: ys, var bool: b);
predicate array_bool_and_imp(array[int] of var bool: xs, var bool: b);
predicate array_bool_or_imp(array[int] of var bool: xs, var bool: b);

predicate set_in_imp(var int: x, set of int: s, var bool: b);

predicate float_eq_imp(var float: x, var float: y, var bool: b);
predicate float_ne_imp(var float: x, var float: y, var bool: b);
predicate float_le_imp(var float: x, var float: y, var bool: b);
predicate float_lt_imp(var float: x, var float: y, var bool: b);

predicate float_lin_eq_imp(array[int] of float: as, array[int] of var float: xs, float: y, var bool: b);
predicate float_lin_ne_imp(array[int] of float: as, array[int] of var float: xs, float: y, var bool: b);
predicate float_lin_le_imp(array[int] of float: as, array[int] of var float: xs, float: y, var bool: b);
predicate float_lin_lt_imp(array[int] of float: as, array[int] of var float: xs, float: y, var bool: b);
