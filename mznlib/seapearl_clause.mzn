% MiniZinc half-reifies conditions even where their truth can do harm, as under abs. So this library declares no
% builtin's _imp, and the solver weakens the reifications itself. But MiniZinc writes b -> clause as a longer clause,
% whatever is declared, and before 2.8 only a body for bool_clause can undo that.

% These capture their annotations, so that a clause in the body of some ..._reif does not seem to define its Boolean.
function var bool: clause(array[$T] of var bool: x, array[$T] of var bool: y) ann: notes;
function var bool: exists(array[$T] of var bool: x) ann: notes;

predicate seapearl_clause(array[int] of var bool: xs, array[int] of var bool: ys);

% The comprehensions spare the FlatZinc a declaration for each array.
predicate bool_clause(array[int] of var bool: xs :: promise_ctx_monotone, array[int] of var bool: ys :: promise_ctx_antitone)
    ann: notes =
  let { int: last = length(ys) } in
  if last = 0 \/ length(xs) + last <= 2 then
    seapearl_clause([x | x in xs], [y | y in ys])
  elseif exists(note in notes)(note = defines_var(array1d(ys)[last])) then
    bool_clause_reif([x | x in xs], [array1d(ys)[i] | i in 1..last - 1], array1d(ys)[last]) :: defines_var(array1d(ys)[last])
  else
    seapearl_clause([x | x in xs], [y | y in ys])
  endif;
