# Written by tools/learn_words.py from the training texts of ALFRED (Shridhar et al., MIT licence). Do not edit.
version: 1
language: en
alike:
  bar soap: soap bar
  bedside table: side table
  bench: shelf
  can: garbage can
  candle holder: vase
  candle stick: candle
  candlestick: candle
  cleaner: spray bottle
  coffee cup: mug
  cushion: sofa
  dish: pan
  dispenser: soap bottle
  figurine: statue
  glass: cup
  goblet: cup
  holder: toilet paper hanger
  island: dining table
  jar: glass bottle
  kitchen island: dining table
  lotion: soap bottle
  lotion bottle: soap bottle
  microwave stand: side table
  night stand: side table
  nightstand: side table, dresser
  paper: newspaper
  pepper grinder: pepper shaker
  recycle bin: garbage can
  recycling bin: garbage can
  shelving: side table, shelf, cart
  soap: soap bottle
  soap dispenser: soap bottle
  stand: side table, dresser
  toilet paper holder: toilet paper hanger
  towel: cloth
  trophy: statue
  tube: toilet paper
  tv stand: dresser
  wash cloth: cloth, hand towel
  wash rag: cloth
  water tank: toilet
  wine glass: cup
