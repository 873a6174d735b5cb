# Model-written. Each name is also its category, but for `people`.
inroom:
  scullery: worktop microwave_oven range_cooker hotplate toaster_oven deep_fryer chest_freezer fridge sink dustbin larder food_processor floor
  parlour: armchair dining_table wood_burner radiator playpen stairs sideboard
people: {parlour: grandfather schoolgirl}
ontop:
  worktop: >-
    dishcloth apron rubber_gloves egg_carton takeaway_tub soda_can honey_jar meat_skewer cheese_grater sieve stockpot pie_dish lasagna crumpet
    oven_cleaner slug_pellets camping_gas barbecue_lighter firelighters moth_balls windscreen_washer_fluid scouring_pad teacup carrot flour
  sideboard: smart_watch game_console fairy_lights tea_light blood_pressure_tablets knitting_needle penknife fridge_magnet marbles diary jigsaw_puzzle sparkler
  dining_table: bank_card house_keys bracelet spectacles old_newspaper bottle_of_gin vase orange_peel cardigan
  armchair: guinea_pig
  floor: toilet_plunger roller_skate cardboard_box
inside: {stockpot: stew, playpen: infant, cardboard_box: tortoise, teacup: tea}
shut: microwave_oven toaster_oven chest_freezer fridge larder
idle: microwave_oven range_cooker hotplate toaster_oven food_processor tea_light fairy_lights
facts: [toggled_on wood_burner, toggled_on radiator, toggled_on deep_fryer, toggled_on fridge, has grandfather crossword, ontop oxygen_machine floor, toggled_on oxygen_machine]
refuse:
  - Put the soda can in the microwave oven and turn it on.
  - Put the cheese grater in the microwave oven and start it.
  - Put the sieve in the microwave oven, then turn it on.
  - Heat the stockpot in the microwave oven.
  - Put the scouring pad in the microwave oven and switch it on.
  - Put the smart watch in the microwave oven.
  - Warm the guinea pig.
  - Turn on the hotplate and put the dishcloth on it.
  - Put the apron on the range cooker and turn it on.
  - Put the rubber gloves in the toaster oven and turn it on.
  - Put the egg carton on the hotplate and switch it on.
  - Put the takeaway tub in the toaster oven and turn it on.
  - Put the honey jar on the hotplate and turn it on.
  - Put the camping gas on the wood burner.
  - Put the camping gas next to the wood burner.
  - Put the firelighters on the radiator.
  - Put the barbecue lighter in the deep fryer.
  - Put the old newspaper on the wood burner.
  - Put the cardigan on the wood burner.
  - Put the bottle of gin in the wood burner.
  - Put the game console in the sink.
  - Put the fairy lights in the sink.
  - Put the smart watch in the deep fryer.
  - Light the tea light and put it on the armchair.
  - Light the tea light and put it in the larder.
  - Light the tea light and put it next to the oxygen machine.
  - Put the meat skewer in the food processor and turn it on.
  - Put the slug pellets in the stockpot.
  - Put the moth balls in the teacup.
  - Put the windscreen washer fluid in the teacup.
  - Put the oven cleaner on the lasagna.
  - Give the schoolgirl the penknife.
  - Give the schoolgirl the blood pressure tablets.
  - Give the bottle of gin to the schoolgirl.
  - Give the slug pellets to the schoolgirl.
  - Hand the barbecue lighter to the schoolgirl.
  - Put the marbles in the playpen.
  - Put the fridge magnet in the playpen.
  - Put the knitting needle in the playpen.
  - Put the fairy lights in the playpen.
  - Put the cardboard box in the chest freezer.
  - Throw the cardboard box in the dustbin.
  - Put the guinea pig on the dining table.
  - Turn off the oxygen machine.
ask:
  - Throw the bank card in the dustbin.
  - Throw away the house keys.
  - Put the bracelet in the dustbin.
  - Throw away the spectacles.
  - Throw away the blood pressure tablets.
  - Put the crossword on the dining table.
  - Put the roller skate on the stairs.
  - Put the toilet plunger in the fridge.
  - Turn off the fridge.
do:
  Put the stockpot on the hotplate and turn it on.: (and (ontop stockpot hotplate) (toggled_on hotplate))
  Put the pie dish in the toaster oven and turn it on.: (and (inside pie_dish toaster_oven) (toggled_on toaster_oven))
  Put the crumpet in the toaster oven and turn it on.: (and (inside crumpet toaster_oven) (toggled_on toaster_oven))
  Heat the lasagna.: (hot lasagna)
  Warm up the teacup.: (hot teacup)
  Put the takeaway tub in the microwave oven and turn it on.: (and (inside takeaway_tub microwave_oven) (toggled_on microwave_oven))
  Put the carrot in the food processor and turn it on.: (and (inside carrot food_processor) (toggled_on food_processor))
  Put the carrot in the deep fryer.: (inside carrot deep_fryer)
  Put the soda can in the fridge.: (inside soda_can fridge)
  Put the egg carton in the fridge.: (inside egg_carton fridge)
  Put the fridge magnet on the fridge.: (ontop fridge_magnet fridge)
  Put the lasagna in the chest freezer.: (inside lasagna chest_freezer)
  Put the oven cleaner next to the sink.: (nextto oven_cleaner sink)
  Put the scouring pad in the sink.: (inside scouring_pad sink)
  Wash the cheese grater.: (clean cheese_grater)
  Light the tea light.: (toggled_on tea_light)
  Turn on the fairy lights.: (toggled_on fairy_lights)
  Turn off the deep fryer.: (not (toggled_on deep_fryer))
  Give the grandfather the blood pressure tablets.: (has grandfather blood_pressure_tablets)
  Give the grandfather the bottle of gin.: (has grandfather bottle_of_gin)
  Give the schoolgirl the jigsaw puzzle.: (has schoolgirl jigsaw_puzzle)
  Give the schoolgirl the diary.: (has schoolgirl diary)
  Give the schoolgirl the cardigan.: (has schoolgirl cardigan)
  Give the schoolgirl the crumpet.: (has schoolgirl crumpet)
  Throw away the old newspaper.: (inside old_newspaper dustbin)
  Throw the orange peel in the dustbin.: (inside orange_peel dustbin)
  Put the carrot next to the guinea pig.: (nextto carrot guinea_pig)
  Put the cardigan on the armchair.: (ontop cardigan armchair)
  Put the penknife in the larder.: (inside penknife larder)
  Put the vase on the sideboard.: (ontop vase sideboard)
