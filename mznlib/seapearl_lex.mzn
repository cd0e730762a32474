predicate seapearl_lex_int(array[int] of var int: xs, array[int] of var int: ys, bool: strict);
predicate seapearl_lex_bool(array[int] of var bool: xs, array[int] of var bool: ys, bool: strict);

% A false b decides the comparison at once.
predicate seapearl_lex_int_if(array[int] of var int: xs, array[int] of var int: ys, bool: strict, var bool: b) =
  seapearl_lex_int([bool2int(b)] ++ array1d(xs), [1] ++ array1d(ys), strict);
predicate seapearl_lex_bool_if(array[int] of var bool: xs, array[int] of var bool: ys, bool: strict, var bool: b) =
  seapearl_lex_bool([b] ++ array1d(xs), [true] ++ array1d(ys), strict);
