predicate seapearl_count_eq(array[int] of var int: x, int: value, var int: n);

predicate fzn_count_eq(array[int] of var int: xs, var int: value, var int: n) =
  if is_fixed(value) then
    seapearl_count_eq(xs, fix(value), n)
  else
    % MiniZinc would turn a plain sum of equalities back into a count.
    n = sum([bool2int(item = value) | item in xs] ++ [0])
  endif;
