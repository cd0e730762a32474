% MiniZinc calls these for diff and symdiff. Without them, 2.6.4 leaves the result without a universe.

function var set of int: set_diff(var set of int: s, var set of int: t) :: promise_total =
  let {
    var set of ub(s) diff lb(t): r :: is_defined_var;
    constraint set_diff(s, t, r) :: defines_var(r);
  } in r;

function var set of int: set_symdiff(var set of int: s, var set of int: t) :: promise_total =
  let {
    var set of ub(s) union ub(t): r :: is_defined_var;
    constraint set_symdiff(s, t, r) :: defines_var(r);
  } in r;
