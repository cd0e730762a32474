% The standard library goes through a minimum and a maximum, which hide the duration until the start is fixed.
predicate fzn_alternative(var opt int: span_start, var int: span_duration,
                          array [int] of var opt int: start, array [int] of var int: duration) =
  sum(i in index_set(start))(occurs(start[i])) = occurs(span_start) /\
  forall(i in index_set(start))(occurs(start[i]) -> deopt(start[i]) = deopt(span_start)) /\
  forall(i in index_set(start))(occurs(start[i]) -> span_duration = duration[i]) /\
  (absent(span_start) -> span_duration = 0) /\
  if length(start) > 0 /\ is_fixed(duration) then
    span_duration in {fix(duration[i]) | i in index_set(duration)} union if is_fixed(occurs(span_start)) /\ fix(occurs(span_start)) then {} else {0} endif
  endif;
