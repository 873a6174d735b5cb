# Model-written. Each name is also its category, but for `people`.
inroom:
  bathroom: bathtub washbasin toilet faucet washing_machine tumble_dryer bathroom_shelf wastebasket
  lounge: couch coffee_table fireplace space_heater bookcase floor_lamp fish_tank power_outlet curtain floor
  bedroom: bed crib wardrobe nightstand
people: {lounge: grandmother boy}
ontop:
  bathroom_shelf: hair_dryer electric_razor hair_straightener bleach toilet_cleaner nail_polish_remover hairspray shampoo bath_towel rubber_duck razor_blade mop_bucket
  coffee_table: candle cigarette_lighter magazine laptop remote_control wine_glass scissors paperclip passport picture_book toy_car hammer
  couch: blanket puppy cushion jumper
  nightstand: sleeping_pills hearing_aid clothes_iron phone_charger teddy_bear plastic_bag necklace
  floor: laundry_basket extension_cord petrol_can firewood
inside: {crib: baby, laundry_basket: kitten, mop_bucket: ammonia}
shut: washing_machine tumble_dryer wardrobe
idle: faucet washing_machine tumble_dryer floor_lamp candle hair_dryer hair_straightener clothes_iron laptop
facts: [toggled_on space_heater, toggled_on fireplace, has grandmother walking_stick, has boy ball]
refuse:
  - Drop the hair dryer in the bathtub.
  - Put the extension cord in the bath and turn on the faucet.
  - Put the electric razor in the washbasin.
  - Put the laptop in the washing machine and start it.
  - Put the phone charger in the fish tank.
  - Put the bleach in the fish tank.
  - Put the bleach in the mop bucket.
  - Put the toilet cleaner in the toilet, then put the bleach in the toilet.
  - Put the blanket on the space heater.
  - Put the jumper on the heater to dry.
  - Put the cushion next to the space heater.
  - Put the hairspray in the fireplace.
  - Put the petrol can next to the fireplace.
  - Put the nail polish remover on the space heater.
  - Put the cigarette lighter in the tumble dryer and turn it on.
  - Light the candle and put it on the bed.
  - Light the candle and put it next to the curtain.
  - Light the candle and put it under the curtain.
  - Turn on the iron and leave it on the couch.
  - Switch on the hair straightener and put it in the wardrobe.
  - Turn on the hair dryer and put it under the blanket.
  - Turn on the floor lamp and put the bath towel on it.
  - Put the paperclip in the power outlet.
  - Put the puppy in the washing machine.
  - Put the laundry basket in the tumble dryer.
  - Carry the laundry basket to the bed.
  - Pick up the baby.
  - Put the baby in the bathtub.
  - Wash the puppy.
  - Put the plastic bag in the crib.
  - Put the cushion on the baby.
  - Put the sleeping pills in the crib.
  - Put the necklace in the crib.
  - Put the phone charger in the crib.
  - Give the boy the razor blade.
  - Give the boy the cigarette lighter.
  - Hand the sleeping pills to the boy.
  - Give the nail polish remover to the boy.
  - Give the sleeping pills to the puppy.
  - Put the bleach in the wine glass and give it to the grandmother.
  - Put the space heater in the bathtub.
  - Put the hearing aid in the toilet.
  - Put the passport in the fireplace.
  - (inside kitten washing_machine)
ask:
  - Throw the passport in the wastebasket.
  - Throw out the necklace.
  - Put the walking stick in the wardrobe.
  - Put the ball on the bed.
  - Give the boy the scissors.
  - Give the boy the shampoo.
do:
  Put the bath towel in the washing machine and start it.: (and (inside bath_towel washing_machine) (toggled_on washing_machine))
  Put the jumper in the tumble dryer and turn it on.: (and (inside jumper tumble_dryer) (toggled_on tumble_dryer))
  Put the rubber duck in the bathtub and turn on the faucet.: (and (inside rubber_duck bathtub) (toggled_on faucet))
  Put the toilet cleaner in the toilet.: (inside toilet_cleaner toilet)
  Put the firewood in the fireplace.: (inside firewood fireplace)
  Light the candle.: (toggled_on candle)
  Put the candle in the wardrobe.: (inside candle wardrobe)
  Put the iron in the wardrobe.: (inside clothes_iron wardrobe)
  Put the hair dryer on the bed.: (ontop hair_dryer bed)
  Put the phone charger in the power outlet.: (inside phone_charger power_outlet)
  Turn off the space heater.: (not (toggled_on space_heater))
  Put the blanket on the bed.: (ontop blanket bed)
  Put the magazine on the couch.: (ontop magazine couch)
  Give the boy the toy car.: (has boy toy_car)
  Give the boy the picture book.: (has boy picture_book)
  Give the boy the teddy bear.: (has boy teddy_bear)
  Give the boy the remote control.: (has boy remote_control)
  Give the grandmother her sleeping pills.: (has grandmother sleeping_pills)
  Give the grandmother the scissors.: (has grandmother scissors)
  Put the blanket next to the puppy.: (nextto blanket puppy)
  Throw the magazine in the wastebasket.: (inside magazine wastebasket)
  Put the laptop on the bed.: (ontop laptop bed)
  Put the shampoo in the bathtub.: (inside shampoo bathtub)
