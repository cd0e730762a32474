include "fzn_nvalue.mzn";

function var int: seapearl_nvalue_of(array[int] of var int: xs) :: promise_total =
  let {
    var 0..length(xs): n :: is_defined_var;
    constraint seapearl_nvalue(n, xs) :: defines_var(n);
  } in n;

predicate fzn_nvalue_reif(var int: n, array[int] of var int: xs, var bool: b) = b <-> n = seapearl_nvalue_of(xs);
