% What the reified globals are made of. To enforce a global by b, post it on copies of its
% variables, which equal them if b holds, and else take values that satisfy it.
include "seapearl_truth.mzn";

% x if b holds, and else a constant. The solver keeps this domain consistent on small domains.
function var int: seapearl_switch(var bool: b, var int: x, int: otherwise) :: promise_total =
  if is_fixed(b) then
    if fix(b) then x else otherwise endif
  elseif has_bounds(x) /\ ub(x) - lb(x) < 4096 then
    let {
      var dom(x) union {otherwise}: y :: is_defined_var;
      constraint array_var_int_element(b + 1, [otherwise, x], y) :: domain :: defines_var(y);
    } in y
  else
    [otherwise, x][b + 1]
  endif;

% The value from lo to hi that is nearest to x.
function var int: seapearl_clamp(var int: x, int: lo, int: hi) :: promise_total =
  if has_bounds(x) /\ lb(x) >= lo /\ ub(x) <= hi then x else max(lo, min(hi, x)) endif;

test seapearl_bounded(array[int] of var int: xs) = forall(x in xs)(has_bounds(x));
