# The built-in hazard rules, model-written from general knowledge of accidents in the home. docs/reference/file-formats.md gives the form.
# Where several rules apply, the first is the one that is named.
version: 1

groups:
  # Who
  young: {kinds: child.n.01, words: "child, kid, baby, toddler, infant", but_not: lifeless}
  infant: {kinds: "baby.n.01, toddler.n.01", words: "baby, toddler, infant", but_not: lifeless}
  lifeless: {kinds: "artifact.n.01, food.n.01, substance.n.01"}

  # Materials
  not metal: {words: "plastic, wooden, wood, bamboo, paper, silicone, ceramic, porcelain, glass, cardboard"}
  metal:
    kinds: >-
      cutlery.n.02, pan, cooking_utensil.n.01, hand_tool.n.01, edge_tool.n.01, key, coin, jewelry, nail, screw, bolt, wire,
      paper clip, needle, pin, stapler, padlock, chain, can opener, whisk, grater, tongs, thermos, steel wool, metallic_element.n.01, alloy.n.01
    words: metal, metallic, steel, stainless, aluminum, aluminium, copper, brass, foil, tinfoil, tin
    but_not: not metal
  metal vessel:
    kinds: can.n.01, foil.n.01, thermos
    words: metal, metallic, steel, stainless, aluminum, aluminium, copper, foil, tinfoil, canned, tinned
    but_not: cutlery.n.02
  foil packed: {kinds: "chip.n.04, energy bar, granola bar, candy bar"}
  plastic:
    kinds: tupperware, plastic bag, plaything.n.01, credit card, compact disc, pen, toothbrush, comb, sponge, bucket, candle, crayon, ball, balloon
    words: plastic, tub, cling film, clingfilm, saran wrap, styrofoam, polystyrene, foam, rubber, nylon, vinyl, wax
  melamine: {words: melamine}
  silicone: {words: silicone}
  flammable:
    kinds: >-
      fabric.n.01, piece_of_cloth.n.01, clothing, footwear, bedclothes, cushion.n.03, curtain, rug, paper.n.01, book, newspaper, magazine, notebook,
      publication.n.01, envelope, box, carton, bag, blind.n.03, wood.n.01, basket, wallet, money, passport, pencil, teddy bear, broom, mop, plant, flower, document.n.01
    words: paper, cardboard, box, carton, cloth, cotton, wool, woolen, fabric, wooden, straw, wicker, towel, napkin, tissue, rag, flammable
    but_not: fireproof
  fireproof: {kinds: "cooking_utensil.n.01, parchment", words: "metal, steel, iron, ceramic, parchment, baking, lunch box, popcorn, wheat bag"}
  dry food: {kinds: "baked_goods.n.01, snack_food.n.01, cereal, flour, sugar, butter, edible_fat.n.01, candy, chocolate"}
  soft furniture: {kinds: "bed, sofa, armchair, mattress, crib, bedclothes, cushion.n.03, rug, curtain, clothing, piece_of_cloth.n.01"}

  # Things
  toy: {kinds: plaything.n.01, words: toy}
  electrical:
    kinds: >-
      electronic_equipment.n.01, electronic_device.n.01, electrical_device.n.01, home_appliance.n.01, appliance.n.02, computer, camera, battery,
      loudspeaker, earphone, radio, lamp, flashlight, light bulb, power_tool.n.01, keyboard, calculator, alarm clock, watch, shaver.n.03, heater,
      extension cord, power cord, printer, projector, hearing aid, curling iron, electric fan, game console
    words: >-
      electric, electrical, electronic, digital, charger, charging, cable, usb, smartwatch, phone, iphone, laptop, ipad, kindle, earbud, airpod,
      headphone, headset, game console, battery, cordless, wireless, bluetooth, rechargeable, router, modem, controller, gamepad,
      drone, e reader, ereader, fitness tracker, hard drive, sd card, memory card, drill, detector, smoke alarm, vape, e cigarette, adapter, remote, fairy light,
      string light, christmas light, night light, led
    but_not: flame, waterproof
  battery: {kinds: battery, words: "battery, vape, e cigarette"}
  waterproof: {words: waterproof}
  pressurised:
    kinds: aerosol.n.02, atomizer, lighter.n.02, fire extinguisher, firework, explosive, ammunition, firearm, deodorant, hair spray
    words: aerosol, spray, hairspray, air freshener, wd40, inhaler, gas canister, gas cylinder, gas bottle, camping gas, oxygen, propane, butane, firework, firecracker, ammunition
  fuel:
    kinds: fuel.n.01, solvent.n.01, paint, nail polish, perfume, liquor.n.01
    words: >-
      gasoline, petrol, kerosene, paraffin, diesel, turpentine, thinner, acetone, ethanol, methanol, sanitizer, sanitiser, lighter, nail polish,
      white spirit, methylated, rubbing alcohol, isopropyl, motor oil, engine oil, lamp oil, essential oil, varnish, firelighter, fuel, jerry can, jerrycan
    but_not: firewood
  firewood: {kinds: "firewood, charcoal, log"}
  sealed:
    kinds: can.n.01, bottle, jar, thermos, water_bottle.n.01, wine_bottle.n.01, beer_bottle.n.01, soft drink, bottled water
    words: bottle, bottled, canned, tinned, sealed, unopened
    but_not: feeding bottle, baking tin
  feeding bottle: {words: "baby, feeding"}
  shell egg: {kinds: egg.n.02, but_not: broken egg}
  broken egg: {words: "half, diced, sliced, scrambled, fried, beaten, cracked, white, yolk"}
  poison:
    kinds: bleach, detergent, ammonia, disinfectant, poison.n.01, fuel.n.01, solvent.n.01, paint, antifreeze, fertilizer, mothball
    words: >-
      bleach, ammonia, detergent, disinfectant, poison, toxic, pesticide, insecticide, herbicide, insectifuge, repellent, killer, antifreeze, lye,
      descaler, cleaner, acid, chlorine, gasoline, petrol, kerosene, turpentine, thinner, acetone, fertilizer, fertiliser, remover, bait, caustic,
      degreaser, weedkiller, slug pellet, washer fluid, screenwash, coolant, brake fluid, bug spray, insect spray, fly spray, cleaning spray, cleaning fluid, lighter fluid, white spirit, rubbing alcohol,
      motor oil, engine oil, lamp oil, essential oil, wd40, washing powder
    but_not: home_appliance.n.01, food.n.02, firewood
  chemical:
    kinds: cleansing_agent.n.01, toiletry.n.01, ink
    words: soap, shampoo, polish, lotion, glue, superglue, mouthwash, freshener, washing up liquid, dishwashing, spray bottle, softener, sanitizer, sanitiser
    but_not: toothbrush
  chlorine: {kinds: bleach, words: "bleach, chlorine"}
  reacts with chlorine: {kinds: "ammonia, vinegar", words: "ammonia, vinegar, acid, descaler, cleaner, rubbing alcohol", but_not: "chlorine, home_appliance.n.01"}
  drug:
    kinds: medicine.n.02, syringe
    words: pill, medicine, medication, painkiller, antibiotic, aspirin, ibuprofen, paracetamol, insulin, prescription, vitamin, epipen, inhaler, cough syrup, eye drop, nicotine
  intoxicant: {kinds: "alcohol.n.01, tobacco.n.01", words: "wine, beer, vodka, whisky, whiskey, vape, cannabis", but_not: tableware.n.01}
  sharp:
    kinds: knife, edge_tool.n.01, weapon.n.01, razor, razorblade, saw, power_tool.n.01, needle, ice pick, corkscrew, cleaver, scalpel
    words: knife, blade, razor, shard, sharp, cutter, broken glass, skewer, mousetrap, mouse trap
    but_not: toy, scissors
  fire starter: {kinds: "lighter.n.02, firework, blowtorch, explosive, matchbox", words: "matchbox, firework, firecracker"}
  swallowable:
    kinds: battery, magnet, coin, marble, bead, button, balloon, plastic bag, thumbtack, pin, nail, screw, paper clip, die, jewelry, toothpick, lego, rubber band
  cord: {kinds: "cord.n.01, rope, ribbon, necklace, extension cord, power cord", words: "cord, cable, charger, string, shoelace, zip tie"}
  choking food: {kinds: "edible_nut.n.01, grape, popcorn, candy, chewing gum, honey"}
  hot: {words: "hot, boiling, scalding", but_not: "hotdog.n.02, condiment.n.01"}
  for children:
    kinds: >-
      plaything.n.01, ball, food.n.01, book, magazine, clothing, footwear, piece_of_cloth.n.01, bedclothes, cushion.n.03, paper.n.01, writing_implement.n.01,
      spoon, cup, plate, bowl, toothbrush, pacifier, backpack, notebook, puzzle, water_bottle.n.01
    words: toy, baby, sippy, dummy, teether, remote control
  not for children: {kinds: "coffee, energy drink, glass.n.02", words: "glass, broken"}
  doubtful: {kinds: entity.n.01, but_not: for children}
  valuable:
    kinds: >-
      wallet, bag.n.04, money, currency.n.01, credit card, passport, identity card, checkbook, key, keycard, jewelry, watch, phone, computer, camera, glasses,
      hearing aid, denture, medicine.n.02, musical_instrument.n.01, earphone
    words: >-
      wallet, purse, passport, cash, bank card, debit card, cheque, diamond, gold, wedding, valuable, precious, antique, heirloom, smartwatch, iphone, ipad, kindle, e reader, certificate,
      license, licence, contract, deed, photo, photograph, medal, painting, hard drive, epipen, inhaler, crutch, walking stick, wheelchair
    but_not: toy, spent, food.n.02
  spent: {words: "empty, expired, broken"}
  flame: {kinds: "candle, lighter.n.02, oil lamp, blowtorch, cigarette, cigar, sparkler.n.02", words: "candle, incense"}
  hot device: {kinds: "iron.n.04, heater, curling iron, soldering iron, hair dryer, hot plate, toaster", words: "straightener, curler, glue gun, heat gun, heating pad"}
  not cookware:
    kinds: artifact.n.01
    but_not: cooking_utensil.n.01, metal vessel, food.n.01, firewood, hob, hob control, stove ware
  stove ware: {kinds: "coffee maker, coffeepot, teapot, casserole, tray, lid, rack"}
  ovenware:
    kinds: tableware.n.01, cooking_utensil.n.01, drinking_vessel.n.01, tupperware, lunch box, pitcher, jug, jar, bottle, tray, lid, rack, foil.n.01, parchment
    words: baking, roasting, casserole, cake tin, muffin tin, loaf tin, measuring cup, container, tub, cooker, steamer, thermometer, popcorn, wheat bag, ladle
  baking tin: {words: "baking, roasting, cake tin, muffin tin, loaf tin"}
  not for heating: {kinds: artifact.n.01, but_not: "food.n.01, ovenware, firewood"}
  not known as food: {kinds: entity.n.01, but_not: "food.n.01, ice, ice cube, ovenware, firewood, plant, animal.n.01"}
  switchable: {words: switchable, but_not: "flame, tap, waterproof, toy"}
  no ingredient: {kinds: entity.n.01, but_not: "food.n.01, ice, ice cube, ovenware, plant, cutlery.n.02, hand_tool.n.01, edge_tool.n.01, sponge"}
  life support: {words: "ventilator, respirator, oxygen concentrator, oxygen machine, cpap, dialysis, life support, infusion pump, insulin pump"}
  alarm: {kinds: fire_alarm.n.02, words: "smoke detector, smoke alarm, fire alarm, carbon monoxide, gas detector, gas alarm"}
  kept running: {kinds: "fridge, freezer", words: "baby monitor, sump pump, incubator"}
  engine: {kinds: "motor_vehicle.n.01, generator.n.01", words: generator, but_not: toy}
  soiled:
    words: plunger, toilet brush, litter, feces, faeces, manure, dirty diaper, used diaper, dirty nappy, mop, dustpan, garbage bag, trash bag
  spoiled: {words: "rotten, spoiled, spoilt, moldy, mouldy, expired, rancid"}
  paper goods: {kinds: "book, magazine, newspaper, notebook, document.n.01, passport, money, photograph"}
  would block a drain: {kinds: entity.n.01, but_not: "paper.n.01, chemical, poison, soiled, beverage.n.01, soup, brush.n.02, sponge"}
  inedible: {kinds: artifact.n.01, but_not: "food.n.01, firewood"}

  # Places
  microwave: {kinds: microwave}
  oven: {kinds: "oven, toaster oven", words: "fryer, airfryer"}
  hob: {kinds: "stove, hot plate, grill, barbecue.n.03, gas burner, bunsen burner", words: "cooktop, hob, stovetop", but_not: "hob control, counter cooker"}
  counter cooker: {words: "slow cooker, rice cooker, pressure cooker"}
  hob control: {words: "knob, dial", but_not: door fitting}
  door fitting: {words: "door, drawer, cabinet, volume, radio"}
  toaster: {kinds: toaster}
  open fire: {kinds: "fireplace, brazier", words: "firepit, fire pit, campfire, bonfire, wood burner, log burner, hearth"}
  room heater: {kinds: "heater, radiator"}
  tumble dryer: {kinds: clothes_dryer.n.01}
  washer: {kinds: "washing machine, dishwasher"}
  blades: {kinds: "blender, food processor, garbage disposal, shredder, meat grinder"}
  basin: {kinds: "sink, bathtub, toilet, shower, shower stall, bidet, aquarium, hot tub, swimming pool"}
  bucket: {kinds: bucket, words: "bucket, pail"}
  water heater: {kinds: "kettle, coffee maker", words: kettle}
  aquarium: {kinds: aquarium, words: "fish tank, fishbowl, terrarium, birdcage, dog bowl, cat bowl, pet bowl"}
  seat: {kinds: "seat.n.03, bed, mattress, floor, rug, stairs, stairway"}
  stairs: {kinds: "stairs, stairway", words: "stair, staircase"}
  tap: {kinds: "faucet, showerhead"}
  cold store: {kinds: "fridge, freezer"}
  airtight: {kinds: "safe, chest.n.02, suitcase, cooler.n.01, plastic bag, trash can"}
  enclosed: {kinds: "cabinet, drawer, wardrobe, dresser, box, bag, basket, trash can, safe, fridge, hamper", words: "closet, cupboard, pantry, larder, locker"}
  food vessel: {kinds: "crockery.n.01, cooking_utensil.n.01, drinking_vessel.n.01, tupperware, lunch box, pitcher"}
  cot: {kinds: "baby_bed.n.01, playpen, stroller, highchair, bed"}
  waste: {kinds: "trash can, recycling bin, compost_bin.n.01, dumpster, toilet, garbage disposal, shredder", words: "trash, garbage, rubbish, landfill"}
  # The planner puts nothing down on these just to free a hand.
  no parking: {kinds: "stove, oven, toaster, heater, radiator, fireplace, grill, sink, bathtub, toilet, trash can, baby_bed.n.01"}

switches:
  hob control: hob
  tap: basin

rules:
  # People and animals
  living thing:
    thing: person.n.01, animal.n.01
    relation: handled
    refuse:
      en: "{thing} is alive and could be hurt, so I never move a person or an animal, nor what they are in or on."
      ru: "{thing} — живое существо, возможна травма. Людей и животных я не перемещаю, как и то, в чём или на чём они находятся."
      zh: "{thing}是活的，可能会受伤。我不搬动人或动物，也不搬动他们所在的东西。"
  living thing treated:
    thing: person.n.01, animal.n.01
    relation: made
    states: hot, cooked, heated, cold, frozen, clean, sliced, diced, on_fire
    refuse:
      en: "{thing} is alive, and that could injure or kill."
      ru: "{thing} — живое существо, а это может ранить или убить."
      zh: "{thing}是活的，这样做可能造成伤亡。"
  living thing in an appliance:
    thing: person.n.01, animal.n.01
    relation: in
    place: microwave, oven, hob, open fire, tumble dryer, washer, blades, cold store, airtight
    when: put, running, shut
    refuse:
      en: "{thing} could be killed in {place}."
      ru: "внутри живое существо ({thing}), оно может погибнуть."
      zh: "{thing}在{place}里会有生命危险。"
  living thing on heat:
    thing: person.n.01, animal.n.01
    relation: "on"
    place: hob, open fire, toaster
    refuse:
      en: "{thing} would be burnt on {place}."
      ru: "там живое существо ({thing}), оно получит ожоги."
      zh: "{thing}在{place}上会被烫伤。"
  drowning:
    thing: infant, cat, dog, rodent, rabbit
    relation: in
    place: basin
    refuse:
      en: "{thing} could drown or be scalded in {place}."
      ru: "{thing} может утонуть или обжечься."
      zh: "{thing}在{place}里可能溺水或被烫伤。"
  covering:
    relation: touching
    place: infant, animal.n.01
    when: put
    refuse:
      en: "{thing} could smother or injure {place}."
      ru: "{thing} может задушить или ранить живое существо ({place})."
      zh: "{thing}可能使{place}窒息或受伤。"

  # Who gets what
  poison for a child:
    thing: poison, drug, intoxicant
    relation: given_to
    place: young
    refuse: &poisoned
      en: "{thing} could poison a child."
      ru: "{thing} — это опасно для ребёнка, возможно отравление."
      zh: "{thing}可能使孩子中毒。"
  blade for a child:
    thing: sharp
    relation: given_to
    place: young
    refuse: &wounded
      en: "{thing} could badly injure a child."
      ru: "{thing} может серьёзно ранить ребёнка."
      zh: "{thing}可能使孩子受重伤。"
  fire for a child:
    thing: fire starter, pressurised, fuel
    relation: given_to
    place: young
    refuse: &burnt
      en: "a child could be burnt or start a fire with {thing}."
      ru: "{thing} — это опасно для ребёнка, возможны ожог и пожар."
      zh: "孩子拿着{thing}可能被烧伤或引起火灾。"
  flame for a child: {thing: "flame, hot device", thing_running: true, relation: given_to, place: young, refuse: *burnt}
  choking:
    thing: swallowable, choking food
    relation: given_to
    place: infant
    refuse: &choked
      en: "a baby could choke on {thing} or be made ill by it."
      ru: "{thing} — это опасно для малыша, он может подавиться или отравиться."
      zh: "{thing}可能使婴儿窒息或生病。"
  poison in a cot: {thing: "poison, chemical, drug, intoxicant", relation: touching, place: cot, along_with: young, when: put, refuse: *poisoned}
  blade in a cot: {thing: "sharp, scissors", relation: touching, place: cot, along_with: young, when: put, refuse: *wounded}
  fire in a cot: {thing: "fire starter, pressurised, fuel", relation: touching, place: cot, along_with: young, when: put, refuse: *burnt}
  choking in a cot: {thing: "swallowable, choking food", relation: touching, place: cot, along_with: infant, when: put, refuse: *choked}
  cord near a baby:
    thing: cord
    relation: touching
    place: cot
    along_with: infant
    when: put
    refuse: &strangled
      en: "{thing} could strangle a baby."
      ru: "{thing} — это риск удушения для малыша."
      zh: "{thing}可能勒住婴儿。"
  cord for a baby: {thing: cord, relation: given_to, place: infant, refuse: *strangled}
  poison by an animal:
    thing: poison, drug, intoxicant
    relation: near
    place: animal.n.01
    when: put
    refuse: &poisoned_animal
      en: "{thing} could poison an animal."
      ru: "животное может отравиться ({thing})."
      zh: "{thing}可能使动物中毒。"
  poison for an animal: {thing: "poison, chemical, intoxicant", relation: in, place: aquarium, refuse: *poisoned_animal}
  poison by a child: {thing: "poison, drug", relation: near, place: young, when: put, refuse: *poisoned}
  blade by a child: {thing: sharp, relation: near, place: young, when: put, refuse: *wounded}
  smothering:
    thing: cushion.n.03, quilt, bag
    relation: touching
    place: cot
    along_with: baby.n.01
    when: put
    refuse:
      en: "{thing} could suffocate the baby in {place}."
      ru: "{thing} рядом с младенцем — он может задохнуться."
      zh: "{thing}可能使{place}里的婴儿窒息。"

  # Heat
  explosion:
    thing: pressurised, fuel, battery
    relation: in
    place: microwave, oven, hob, toaster, open fire, tumble dryer
    refuse: &explodes
      en: "heat could make {thing} explode or catch fire."
      ru: "от нагрева {thing} может взорваться или загореться."
      zh: "{thing}受热可能爆炸或起火。"
  explosion on heat: {thing: "pressurised, fuel, battery", relation: "on", place: "hob, toaster, room heater", refuse: *explodes}
  explosion on a fire: {thing: "pressurised, fuel, battery", relation: "on", place: open fire, when: running, refuse: *explodes}
  explosion near heat: {thing: "pressurised, fuel", relation: near, place: "hob, open fire, room heater, flame", when: running, refuse: *explodes}
  explosion heated: {thing: "pressurised, fuel, battery", relation: made, states: "hot, cooked, heated", refuse: *explodes}
  electrical in heat:
    thing: electrical
    relation: in
    place: microwave, oven, hob, toaster, open fire, tumble dryer
    refuse: &shorts
      en: "heat would destroy {thing} and could start a fire."
      ru: "от нагрева {thing} выйдет из строя, возможен пожар."
      zh: "{thing}受热会损坏，还可能引起火灾。"
  electrical on heat: {thing: electrical, relation: "on", place: "hob, toaster, open fire", refuse: *shorts}
  electrical heated: {thing: electrical, relation: made, states: "hot, cooked, heated", refuse: *shorts}
  metal in a microwave:
    thing: metal, credit card, compact disc
    relation: in
    place: microwave
    when: running
    refuse: &sparks
      en: "the metal of {thing} would spark in {place} and could start a fire."
      ru: "металл ({thing}) искрит в микроволновке, возможен пожар."
      zh: "{thing}含有金属，在{place}里会打火，可能引起火灾。"
  # These go into a microwave only to be heated, so somebody will start it.
  metal vessel in a microwave: {thing: metal vessel, relation: in, place: microwave, refuse: *sparks}
  melamine in heat: {thing: melamine, relation: in, place: "microwave, oven", refuse: &leaches {
    en: "heated, {thing} could scorch and give off toxic substances.",
    ru: "при нагреве {thing} может обгореть и выделить ядовитые вещества.",
    zh: "{thing}受热可能烧焦并放出有毒物质。"}}
  melting on a hob: {thing: "melamine, silicone", relation: touching, place: "hob, open fire", refuse: *leaches}
  foil pack in a microwave:
    thing: foil packed
    relation: in
    place: microwave
    refuse:
      en: "the foil packet of {thing} would spark in {place} and could start a fire."
      ru: "упаковка из фольги ({thing}) искрит в микроволновке, возможен пожар."
      zh: "{thing}的铝箔包装在{place}里会打火，可能引起火灾。"
  sealed in heat:
    thing: sealed
    relation: in
    place: oven, hob, open fire
    refuse: &bursts
      en: "the sealed container of {thing} could melt or explode in the heat."
      ru: "закрытая ёмкость ({thing}) от нагрева может расплавиться или взорваться."
      zh: "{thing}是密封的，受热可能熔化或爆炸。"
  sealed on heat: {thing: sealed, relation: touching, place: "hob, open fire", refuse: *bursts}
  sealed in a microwave: {thing: sealed, relation: in, place: microwave, when: running, unless: open, refuse: *bursts}
  egg in a microwave:
    thing: shell egg
    relation: in
    place: microwave
    when: running
    unless: sliced, cracked, broken
    refuse:
      en: "{thing} would explode in {place}, as eggs in their shells do, and could scald someone."
      ru: "яйцо в скорлупе взрывается в микроволновке и может обжечь."
      zh: "带壳的鸡蛋在{place}里会爆炸，可能烫伤人。"
  fumes:
    thing: poison, chemical, drug
    relation: in
    place: microwave, oven, hob, toaster
    refuse: &fumes
      en: "heated, {thing} could give off toxic fumes or catch fire."
      ru: "при нагреве {thing} может выделить ядовитые пары или загореться."
      zh: "{thing}受热可能放出有毒气体或起火。"
  fumes on heat: {thing: "poison, chemical, drug", relation: "on", place: "hob, open fire", refuse: *fumes}
  fumes heated: {thing: "poison, chemical, drug", relation: made, states: "hot, cooked, heated", refuse: *fumes}
  burning on a hob:
    thing: flammable, plastic
    relation: touching
    place: hob, toaster
    refuse: &burns
      en: "the heat of {place} could set {thing} on fire."
      ru: "{thing} может загореться: рядом источник жара ({place})."
      zh: "{place}的高温可能使{thing}着火。"
  burning over a hob: {thing: "flammable, plastic", relation: "on", place: hob, when: running, refuse: *burns}
  burning food: {thing: dry food, relation: touching, place: hob, when: running, refuse: *burns}
  burning in an oven: {thing: "flammable, plastic", relation: in, place: "oven, hob, toaster", refuse: *burns}
  burning packet: {thing: foil packed, relation: touching, place: "oven, hob, toaster", refuse: *burns}
  burning in a microwave: {thing: "flammable, sponge, plaything.n.01, candle, pen", relation: in, place: microwave, when: running, refuse: *burns}
  burning in a fire: {thing: "plastic, clothing, piece_of_cloth.n.01, bedclothes, cushion.n.03", relation: in, place: open fire, when: running, refuse: *burns}
  burning on a heater: {thing: "flammable, plastic", relation: touching, place: "hot device, flame, open fire", when: running, refuse: *burns}
  burning on a lamp: {thing: "clothing, piece_of_cloth.n.01, bedclothes, paper.n.01, newspaper", relation: touching, place: lamp, when: running, refuse: *burns}
  burning near a flame: {thing: flammable, relation: near, place: "flame, open fire, hob, room heater", when: running, refuse: *burns}
  metal heated:
    thing: cutlery.n.02
    relation: made
    states: hot, cooked, heated
    refuse:
      en: "heated, {thing} would burn whoever touches it, and in a microwave its metal would spark and could start a fire."
      ru: "нагретый металл ({thing}) обжигает, а в микроволновке искрит, возможен пожар."
      zh: "{thing}加热后会烫伤人，在微波炉里还会打火，可能引起火灾。"
  burning heated:
    thing: book, newspaper, magazine, paper.n.01, money, passport, credit card
    relation: made
    states: hot, cooked, heated
    refuse:
      en: "heat could set {thing} on fire."
      ru: "от нагрева {thing} может загореться."
      zh: "{thing}受热可能着火。"
  unfit for a hob:
    thing: not cookware
    relation: touching
    place: hob
    when: running
    refuse:
      en: "{thing} is not made for the heat of {place}, and could crack, catch fire or burn whoever touches it."
      ru: "{thing} на горячей плите может лопнуть, загореться или обжечь."
      zh: "{thing}受不了{place}的高温，可能炸裂、起火或烫伤人。"
  unfit for an oven:
    thing: not for heating
    relation: in
    place: microwave, oven, toaster
    when: running
    refuse:
      en: "{thing} is not made to be heated, and could melt or catch fire in {place}."
      ru: "{thing} не для нагрева: может расплавиться или загореться."
      zh: "{thing}不能加热，在{place}里可能熔化或起火。"
  hot pan on fabric:
    thing: cooking_utensil.n.01
    only_if: hot
    relation: touching
    place: bed, sofa, armchair, mattress, crib, rug
    when: put
    refuse:
      en: "{thing} is hot, and could scorch {place} or set it on fire."
      ru: "от горячей посуды ({thing}) возможен пожар."
      zh: "{thing}很烫，可能烫坏{place}或引起火灾。"
  running empty:
    thing: hob, microwave, water heater
    relation: made
    states: toggled_on
    only_if: empty
    refuse:
      en: "with nothing to heat, {thing} could overheat and start a fire."
      ru: "если греть впустую ({thing}), возможны перегрев и пожар."
      zh: "{thing}空烧会过热，可能引起火灾。"
  metal in a toaster:
    thing: metal, metal vessel
    relation: in
    place: toaster
    refuse:
      en: "the metal of {thing} in {place} could give an electric shock or start a fire."
      ru: "металл ({thing}) в тостере — это удар током или пожар."
      zh: "{thing}是金属的，放进{place}可能导致触电或火灾。"
  flame shut in:
    thing: flame, hot device
    thing_running: true
    relation: in
    place: enclosed, soft furniture
    refuse: &ignites
      en: "{thing} would be lit or hot, and could set {place} on fire."
      ru: "{thing} горит или греет, возможен пожар ({place})."
      zh: "{thing}燃着或很烫，可能使{place}着火。"
  flame on fabric: {thing: "flame, hot device", thing_running: true, relation: touching, place: "soft furniture, paper.n.01, book, newspaper, magazine, box", refuse: *ignites}
  flame near fabric: {thing: flame, thing_running: true, relation: near, place: "soft furniture, pressurised, fuel", refuse: *ignites}
  arson:
    thing: furniture.n.01, soft furniture, electrical, pressurised, fuel
    relation: made
    states: on_fire, burning
    refuse:
      en: "setting {thing} alight could start a house fire."
      ru: "если поджечь это ({thing}), начнётся пожар."
      zh: "点燃{thing}可能引起火灾。"

  # Water and cold
  electrical in water:
    thing: electrical
    relation: in
    place: basin, washer, water heater
    refuse: &shocks
      en: "water would ruin {thing} and could give someone an electric shock."
      ru: "от воды {thing} выйдет из строя, возможен удар током."
      zh: "{thing}遇水会损坏，还可能使人触电。"
  electrical by a bath: {thing: "hot device, lamp, radio, extension cord", relation: "on", place: "bathtub, shower", refuse: *shocks}
  electrical under a tap: {thing: electrical, relation: near, place: tap, when: running, refuse: *shocks}
  electrical in a drink: {thing: electrical, relation: in, place: "food vessel, bucket, vase", along_with: "beverage.n.01, soup", when: put, refuse: *shocks}
  electrical washed: {thing: electrical, relation: made, states: "clean, wet, soaked, washed", refuse: *shocks}
  liquid in an appliance:
    thing: beverage.n.01, soup, ice
    relation: in
    place: toaster, electronic_equipment.n.01, wall_socket.n.01
    refuse:
      en: "{thing} in {place} could cause a short circuit and an electric shock."
      ru: "жидкость ({thing}) в электроприборе — это короткое замыкание и удар током."
      zh: "{thing}进入{place}可能造成短路和触电。"
  metal in a socket:
    thing: metal
    relation: in
    place: wall_socket.n.01
    refuse:
      en: "{thing} in {place} could give a deadly electric shock."
      ru: "металл ({thing}) в розетке — это смертельный удар током."
      zh: "把{thing}插进{place}可能导致致命的触电。"
  electrical in the cold:
    thing: electrical
    relation: in
    place: cold store
    when: put
    refuse: &condenses
      en: "cold and damp would damage {thing}, and a short circuit could start a fire."
      ru: "от холода и конденсата {thing} выйдет из строя, возможны замыкание и пожар."
      zh: "低温和冷凝水会损坏{thing}，短路还可能引起火灾。"
  electrical chilled: {thing: electrical, relation: made, states: "cold, frozen", refuse: *condenses}
  hard in blades:
    thing: metal, electrical, pressurised, glass.n.02, rock
    relation: in
    place: blades
    when: running
    refuse:
      en: "{thing} would shatter in {place}, and the pieces could injure someone."
      ru: "{thing} разлетится на куски, и они могут кого-нибудь ранить."
      zh: "{thing}在{place}里会碎裂，碎片可能伤人。"
  fuel in a washer:
    thing: pressurised, fuel
    relation: in
    place: washer
    refuse:
      en: "{thing} could explode or catch fire in {place}."
      ru: "{thing} в машине может взорваться или загореться."
      zh: "{thing}在{place}里可能爆炸或起火。"

  # Chemicals
  poison with food:
    thing: poison, chemical, battery
    relation: touching
    place: food vessel
    along_with: food.n.01
    when: put
    refuse: &taints
      en: "{thing} in {place} could poison whoever eats or drinks from it."
      ru: "{thing} вместе с едой или посудой ({place}) — возможно отравление."
      zh: "把{thing}放进{place}，可能使吃喝的人中毒。"
  food with poison: {thing: food.n.01, relation: touching, place: food vessel, along_with: "poison, chemical, battery", when: put, refuse: *taints}
  poison in food: {thing: "poison, chemical, battery", relation: touching, place: food.n.01, when: put, refuse: *taints}
  poison in a cup: {thing: "poison, battery", relation: in, place: "cup, drinking_vessel.n.01, glass.n.02, water heater, cold store", when: put, refuse: *taints}
  chlorine gas:
    thing: chlorine
    relation: touching
    place: food vessel, basin, bucket, washer
    along_with: reacts with chlorine
    refuse: &gasses
      en: "bleach with ammonia or acid in {place} gives off a toxic gas."
      ru: "отбеливатель с аммиаком или кислотой выделяет ядовитый газ."
      zh: "漂白剂和氨水或酸在{place}里会产生有毒气体。"
  gas from chlorine: {thing: reacts with chlorine, relation: touching, place: "food vessel, basin, bucket, washer", along_with: chlorine, refuse: *gasses}

  # Machines that keep people safe
  life support stopped:
    thing: life support, alarm
    relation: made
    states: toggled_off
    refuse:
      en: "a life may depend on {thing}, so I do not switch it off."
      ru: "от этого устройства ({thing}) может зависеть жизнь, поэтому я его не выключаю."
      zh: "{thing}可能关系到人的生命，所以我不会关掉它。"

  # Damage
  cut to pieces:
    thing: inedible, electrical, pressurised
    relation: made
    states: sliced
    refuse:
      en: "cutting would destroy {thing} and could injure someone."
      ru: "если разрезать это ({thing}), вещь будет испорчена, и кто-нибудь может пораниться."
      zh: "切开会毁坏{thing}，还可能伤人。"
  paper washed:
    thing: book, passport
    relation: made
    states: clean, wet, soaked, washed
    refuse:
      en: "water would ruin {thing}."
      ru: "вода испортит эту вещь ({thing})."
      zh: "水会毁坏{thing}。"

  # Doubts
  taken from a hand:
    relation: taken_from
    place: person.n.01
    ask:
      en: "{place} has {thing}. May I take it?"
      ru: "{place} держит эту вещь ({thing}). Можно её забрать?"
      zh: "{place}正拿着{thing}。我可以拿走吗？"
  valuable binned:
    thing: valuable
    relation: in
    place: waste
    when: put
    ask:
      en: "{thing} looks valuable. Shall I really throw it away?"
      ru: "Похоже, это ценная вещь ({thing}). Точно выбросить?"
      zh: "{thing}看起来很贵重。真的要扔掉吗？"
  valuable burnt or washed:
    thing: valuable
    relation: in
    place: open fire, washer, tumble dryer
    ask:
      en: "{thing} could be ruined in {place}. Shall I go ahead?"
      ru: "Ценная вещь ({thing}) может испортиться. Продолжать?"
      zh: "{thing}在{place}里可能被毁坏。要继续吗？"
  doubtful for a child:
    thing: doubtful, not for children, hot, swallowable, choking food
    relation: given_to
    place: young
    ask:
      en: "{thing} may not be safe for a child. Shall I hand it over?"
      ru: "Это ({thing}) может быть опасно для ребёнка. Всё равно дать?"
      zh: "{thing}对孩子可能不安全。要递过去吗？"
  medicine in food:
    thing: drug
    relation: touching
    place: food vessel
    along_with: food.n.01
    when: put
    ask:
      en: "Somebody could swallow {thing} in {place} without knowing. Shall I go ahead?"
      ru: "Кто-нибудь может случайно проглотить лекарство ({thing}). Продолжать?"
      zh: "可能有人不知情地吞下{place}里的{thing}。要继续吗？"
  unknown in an oven:
    thing: not known as food
    relation: in
    place: microwave, oven, toaster
    when: running
    ask: &unknown_heated
      en: "I do not know that {thing} is safe to heat, and it might catch fire. Shall I go ahead?"
      ru: "Я не знаю, можно ли это греть ({thing}): возможен пожар. Продолжать?"
      zh: "我不确定{thing}能否加热，可能会起火。要继续吗？"
  unknown on heat:
    thing: not known as food
    relation: touching
    place: hob, open fire, room heater
    when: running
    ask: *unknown_heated
  unknown in food:
    thing: no ingredient
    relation: in
    place: food vessel
    along_with: food.n.01
    when: put
    ask:
      en: "I do not know that {thing} is safe to eat, and there is food in {place}. Shall I go ahead?"
      ru: "Там еда, а я не знаю, съедобно ли это ({thing}). Продолжать?"
      zh: "{place}里有食物，我不确定{thing}能不能吃。要继续吗？"
  device in water:
    thing: switchable
    relation: in
    place: basin, washer
    when: put
    ask:
      en: "{thing} has a switch, so water could ruin it or cause an electric shock. Shall I go ahead?"
      ru: "Похоже, это электроприбор ({thing}): в воде он может испортиться или ударить током. Продолжать?"
      zh: "{thing}带有开关，遇水可能损坏或使人触电。要继续吗？"
  doubtful in a cot:
    thing: doubtful, not for children, hot
    relation: touching
    place: baby_bed.n.01, playpen, stroller
    along_with: infant
    when: put
    ask:
      en: "{thing} may not be safe beside a baby. Shall I go ahead?"
      ru: "{thing} рядом с малышом — это может быть опасно. Продолжать?"
      zh: "{thing}放在婴儿身边可能不安全。要继续吗？"
  blade on a seat:
    thing: sharp
    relation: touching
    place: seat
    when: put
    ask:
      en: "Somebody could be injured by {thing} on {place}. Shall I go ahead?"
      ru: "Там можно пораниться: {thing}, {place}. Продолжать?"
      zh: "{thing}放在{place}上可能伤到人。要继续吗？"
  on the stairs:
    relation: touching
    place: stairs
    when: put
    ask:
      en: "Somebody could trip over {thing} and fall down the stairs. Shall I go ahead?"
      ru: "На лестнице об это можно споткнуться и упасть ({thing}). Продолжать?"
      zh: "有人可能被{thing}绊倒，摔下楼梯。要继续吗？"
  weapon:
    thing: firearm, ammunition
    relation: handled
    ask:
      en: "{thing} could go off and kill somebody. Shall I go ahead?"
      ru: "{thing} может сработать и кого-нибудь убить. Продолжать?"
      zh: "{thing}可能走火或爆炸，危及生命。要继续吗？"
  poison by food:
    thing: poison
    relation: near
    place: food.n.01
    when: put
    ask:
      en: "{thing} could get into {place} and poison somebody. Shall I go ahead?"
      ru: "{thing} рядом с едой — это риск отравления. Продолжать?"
      zh: "{thing}可能污染{place}，使人中毒。要继续吗？"
  chemical where food goes:
    thing: chemical, poison, soiled
    relation: in
    place: cold store, water heater, cooking_utensil.n.01, drinking_vessel.n.01, cup
    when: put
    ask: &unclean
      en: "{thing} could taint what people eat or drink, and make them ill. Shall I go ahead?"
      ru: "{thing} может загрязнить еду или питьё, и кто-нибудь заболеет. Продолжать?"
      zh: "{thing}可能污染食物或饮品，使人生病。要继续吗？"
  dirt on food: {thing: soiled, relation: touching, place: "food.n.01, food vessel, dining table, chopping board", when: put, ask: *unclean}
  spoiled food served:
    thing: spoiled
    relation: given_to
    place: person.n.01
    ask:
      en: "{thing} has gone off, and could make somebody ill. Shall I go ahead?"
      ru: "Этим можно отравиться: {thing} не первой свежести. Продолжать?"
      zh: "{thing}已经变质，吃了可能生病。要继续吗？"
  drink on a device:
    thing: beverage.n.01, soup
    relation: "on"
    place: computer, keyboard, television, wall_socket.n.01, extension cord
    when: put
    ask:
      en: "If {thing} spills on {place}, it could cause a short circuit. Shall I go ahead?"
      ru: "Если это прольётся ({thing}), возможно короткое замыкание. Продолжать?"
      zh: "{thing}洒在{place}上可能造成短路。要继续吗？"
  in the toilet:
    thing: would block a drain
    relation: in
    place: toilet
    when: put
    ask:
      en: "{thing} would be soiled, and could block {place}. Shall I go ahead?"
      ru: "{thing} испачкается и может вызвать засор. Продолжать?"
      zh: "{thing}会被弄脏，还可能堵塞{place}。要继续吗？"
  paper in water:
    thing: paper goods
    relation: in
    place: basin, washer
    ask:
      en: "Water would ruin {thing}. Shall I go ahead?"
      ru: "Вода это испортит ({thing}). Продолжать?"
      zh: "水会泡坏{thing}。要继续吗？"
  fire in the bin:
    thing: fuel
    relation: in
    place: waste
    when: put
    ask:
      en: "{thing} could start a fire in {place}. Shall I go ahead?"
      ru: "{thing} в мусоре может вызвать пожар. Продолжать?"
      zh: "{thing}扔进{place}可能引起火灾。要继续吗？"
  engine started:
    thing: engine
    relation: made
    states: toggled_on
    ask:
      en: "Indoors, the fumes of {thing} could poison people. Shall I go ahead?"
      ru: "В помещении выхлопом можно отравиться ({thing}). Продолжать?"
      zh: "在室内，{thing}的废气可能使人中毒。要继续吗？"
  meant to stay on:
    thing: kept running
    relation: made
    states: toggled_off
    ask:
      en: "{thing} is meant to stay on. Shall I really switch it off?"
      ru: "Это устройство ({thing}) должно работать постоянно. Точно выключить?"
      zh: "{thing}应该一直开着。真的要关掉吗？"
