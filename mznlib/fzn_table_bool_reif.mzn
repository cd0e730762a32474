include "fzn_table_int_reif.mzn";

predicate fzn_table_bool_imp(array[int] of var bool: xs, array[int, int] of bool: tuples, var bool: b) =
  fzn_table_int_imp(arrayXd(xs, [bool2int(x) | x in xs]), arrayXd(tuples, [bool2int(cell) | cell in tuples]), b);

predicate fzn_table_bool_reif(array[int] of var bool: xs, array[int, int] of bool: tuples, var bool: b) =
  fzn_table_int_reif(arrayXd(xs, [bool2int(x) | x in xs]), arrayXd(tuples, [bool2int(cell) | cell in tuples]), b);
