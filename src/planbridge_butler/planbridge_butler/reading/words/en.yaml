# Each meaning with the phrases that have it, separated by commas. In a phrase:
#   (a|b) is either, [a] may be left out, a* is any word that starts so, ... is up to four words,
#   @meaning is any phrase of that meaning, and ^ and $ are the start and the end of the text.

# Values in the documents. These are compared whole, without case, spaces or marks.
nameless: unknown, stranger, none, null, na, anonymous, someone, somebody, unidentified, unrecognized, unrecognised,
  visitor, guest, person, unknownperson, noname, user
gender.male: m, male, man, boy
gender.female: f, female, woman, girl, w
state.on: on, open, opened, true, 1, yes, running, playing, active
state.off: off, closed, close, shut, false, 0, no, standby, drawn
language.en: en, english, enus, engb, eng
language.zh: zh, chinese, cn, zhcn, zhhans, mandarin
role.stranger: stranger*, unknown, intruder, courier, delivery*
role.guest: guest*, visitor*, friend*, neighbo*, colleague*
role.family: family*, owner, host, hostess, resident*, household, member, master, @relative
relative: mother, father, mum, mom, mummy, mommy, dad, daddy, son, daughter, wife, husband, brother, sister, child, kid,
  baby, grand(ma|pa|mother|father|son|daughter|child|parent), granny, parent, spouse, partner, aunt, uncle

# Grammar
negation: not, no(?! (no|i|my|it|please|help$|one|problem|wait)), never, without, hardly, neither, nor, hate*, dislike*, detest*, except,
  almost, nearly, pretend*, stopped, finished, done, quit, avoid*, instead of, rather than, used to, allergic to
clause_break: and, but, then, because, since, so(?= (i|please|can|could|turn|set|close|open)), while, after, although,
  though, however, also, plus
i: i, my, me, mine, myself, we, our, us
somebody_else: ^(?!i )\w+('s| has| is) [just] (collapsed|fainted|passed out|had a fall), he, she, his, her, him, they, their, (my|our|the) (@relative|friend|boss|colleague|dog|cat|neighbo*),
  @relative
question: ^[so] (what|who|where|when|why|how|which|whose|is|are|does|did|has|was|were), ^do (you|i|we|they), tell me,
  do you know, (show|give|read) me, i (want|would like|need) to know
supposing: if, whether, suppose, imagine, in case, dream*
past: yesterday, last (night|week|month|year|time), ago, used to, earlier, when i was
later: tomorrow, later, next (week|month|time), [this] weekend, someday, some day, sometime
courtesy: please, kindly, (can|could|would|will) you, hey, ok, okay, thanks, thank you, for me, oh, (hi|hello)
  , i (want|need|would like) you to
polite_question: (can|could|would|will) you, do you mind, please
yes: ^(yes|yeah|yep|yup|sure|i do)
no: ^(no|nope|nah|not really|not yet)
greeting: ^(hi|hello|hey|good (morning|afternoon|evening))
goodbye: bye, goodbye, see you, see ya, i am (off|leaving|going out|heading out|heading off)

# Activities
room: kitchen, bedroom, bathroom, toilet, restroom, living room, dining room, lounge, study, hall, hallway, balcony, room,
  bed, sofa, couch, table, desk, chair, shower, bath, upstairs, downstairs, fridge
outside: work, [the] office, school, class, college, university, [the] gym, [the] (shop|store|market|supermarket|park|airport|
  station|cinema|hospital|doctor|bank)*, shopping, town, [a] (trip|walk|run|jog|party|date|holiday|vacation), outside, outdoors
home: home, [the] (house|apartment|flat|building|front door)
ground: >-
  [the] [(kitchen|bathroom|bedroom|living room|wet|hall|hallway)] (floor|ground|carpet|tiles|rug)
activity.indoors: (leav*|left|exit*|enter*|out of|into|in|to|from) [(the|his|her|their|my)] @room,
  (leav*|left) (a|an|his|her|their|some|the) (?!house|home|apartment|flat|building|front)\w+, left (hand|arm|leg|foot|side|knee),
  (the|his|her|turn*|dry|tea|autumn) (left|leaves), (work|pass|stretch|lay|tak|hang)* out, (lean|look|star)* ... (out|outside),
  tak* ... (trash|rubbish|garbage|bins) out
activity.arriving: (walk|com|came|get|got|step|go|went|run|ran|rush|head)* [back] (in|into|inside|home), (is|am) home, from outside,
  (com|came|get|got|is|am|just)* back, ^back, ^home$, just home, enter*, arriv*, return*, back (home|from), home from,
  (unlock|open)* [the] [front] door, (tak*|took|kick*) off [(his|her|their|the)] (shoes|coat|jacket),
  (through|in) the [front] door$, reach* @home, (knock|ring|rang)*, show* up, visiting
activity.homecoming: home, house, apartment, flat, door, arriv*, outside, from @outside, ^[just] (walk|com|came)* in$
activity.out_of_sight: out of (sight|view), (in|into) another room
activity.leaving: leav(e|es|ing), left, depart*, exit*, (go|goes|going|gone|went|head*|walk*|step*|rush*|set*|run*|ran|pop*|get*) (out|outside|away),
  (head*|set*|driv*|drove) off, (go|goes|going|gone|went|head*|off|driv*|drove|walk*|way) [(to|for|on)] @outside,
  out [of] the [front] door, out of @home, (say|said|wav)* (goodbye|bye)$, on (his|her|their|the) way out, ^(away|out|gone|absent)$,
  not [at] home
activity.fallen: fall, falls, falling, fell, fallen, collaps*, faint(s|ed|ing), pass* out, black* out, unconscious, unresponsive,
  trip(s|ped|ping), slip(s|ped|ping), tumbl*, toppl*, keel* over, lost (his|her|their|my) (balance|footing),
  (lie|lies|lying|laying|lay|sprawl*|slump*|motionless|down|flat|crumpl*|found) ... (on|to|onto) @ground, ^on @ground,
  (drop|crash|sank|sink)* (to|onto) @ground, hit* @ground, (cannot|unable to|struggl* to) (get|stand) [back] up,
  (bottom|foot) of the stairs, face down(?! on the (bed|sofa|couch)), seizure, convuls*, not breathing
activity.no_fall: (fall*|fell) [(fast|back|sound)] (asleep|in love|silent|quiet|behind|ill|sick|apart|for),
  (fall*|fell) (into|to) [a] [deep] (sleep|doze|nap), (fall*|fell|collaps*|pass* out) (on|onto|into|in) [(the|his|her)] (sofa|couch|bed),
  (leaves|rain|snow|night|temperature|prices|book|cup|glass|phone|remote|spoon|toy|vase|plate|keys) [(is|are|has)] (fall*|fell|slip*),
  slip* (into|out|away|off (his|her) shoes|on (his|her|a) (shoes|coat|jacket|slippers)), (this|last|next|for|in the) fall,
  (got|gets|getting|stood|stands|standing|back) [back] up (after|from) ... (fall*|floor|ground), business trips,
  (a|the|some|up) fallen, who [has] (fell|fallen),
  (watch|read|talk)* ... (about|called) ... fall*
activity.floor_pastime: yoga, pilates, stretch*, exercis*, (push|sit|press) ups, pushups, situps, plank*, play*, meditat*, read*,
  watch*, relax*, repair*, fix*, draw*, workout, working out
activity.lying_down: (lie|lies|lying|laying|lay|sprawl*|down|flat) ... on @ground, ^on @ground
activity.asleep: asleep, sleep, sleeps, sleeping, slept, doz(e|es|ed|ing), nap, naps, napping, snor(e|es|ing), snooz*,
  (nod|drift|drop)* off, slumber*, (pass|zonk|conk)* out (on|in) [the] (sofa|couch|bed)
activity.waking: wak(e|es|ing), woke*, awake*, (cannot|unable to|trying to|wants to|ready to|about to) (sleep|fall asleep),
  (put|rock|sing)* ... to sleep
activity.watching: watch* ... (@device.television|@film|show|series|news|match|game|football|netflix|video*|cartoon*),
  (in front of|at|by|before) [the] @device.television
activity.standing: stand, stands, standing, stood, on (his|her|their) feet, upright, ironing, (washing|doing) [the] dishes
activity.sitting: sit, sits, sitting, sat, seated, (on|in) [(the|a|an)] (sofa|couch|chair|armchair), at [(the|his|her)] (desk|computer)
activity.lying: lie, lies, lying, laying, resting, rests, relax*, in bed, reclin*
activity.walking: walk(s|ing) (around|about|to), ^walk(s|ing)$, pacing, wander*
activity.exercising: exercis*, work* out, workout, training, yoga, pilates, (push|sit|pull|press) ups, pushups, situps, squat*,
  plank*, treadmill, jogging, running(?! (out|in|home|late)), lifting [weights], dumbbell*, cycling, skipping, jumping, aerobics,
  dancing, burpees, rowing, fitness
activity.cooking: cook*, bak(e|es|ing), (mak|prepar)* (dinner|lunch|breakfast|tea|coffee|food|a meal), chopping
activity.eating: eat*, drink*, having (dinner|lunch|breakfast|tea|coffee), dining
activity.reading: read, reads, reading
activity.working: working(?! out), typing, studying, writing, homework, cleaning, tidying, vacuuming
long_time: (a|very) long (time|while), for (ages|hours|long), too long, ^long, prolonged, all (day|morning|afternoon|evening)

# Emergencies. These are looked for in one clause at a time, with 's spelt out as "is".
anybody: someone, somebody, anyone, anybody, [(a|some)] [strange] (man|men|woman|stranger|strangers|people|bloke|lad|lads|youths)
rescuer: 911, 999, 112, 120, 111, 000, nine nine nine, nine one one, police, fire (brigade|department|service|engine), paramedic*, emergency services
help: ^[(oh|please|god|quick|robot|butler|@anybody)] [please] help [(me|us)] [(please|quick*|now|@anybody)]$, help (help|me help|i |me i |me please|please),
  help (me|us) [(please|quick*|now)]$, help me [(get|to get)] (up|out of the (bath|tub|shower)|off the floor), @anybody [please] (help|come)(?! (with|to|me with|round|over)),
  (need|get|fetch|call|send|ring|phone) [me] [(for|some)] [(urgent|medical)] help(?! (with|to (?!get up|stand|breathe)|\w+ing)), ambulance, sos, mayday,
  (^|(is|have) an |medical )emergency(?! (number|contact|kit|exit|button|fund)*), (call|ring|phone|dial|get|fetch|need) [(the|for the)] @rescuer,
  (^|please |yes |you |quick )(call|ring|phone|get|fetch) [me] (someone|somebody|a doctor)(?! (to (fix|look|repair|clean)|about|appointment|is appointment|for the)),
  (call|ring|phone|get|fetch|need) ... (doctor|nurse|@relative) (quick*|urgently|right (now|away)|at once|immediately), (come|get here) quick*, save me,
  (take|get) me to [the] (hospital|a&e|emergency), (raise|sound) the alarm,
  cannot (get [back] up|stand [back] up|move)(?! (the|this|that|it|a|in the morning*|early|house|on)), cannot get (out of|off) the (bath*|tub|shower|toilet|floor),
  (need|want|get|fetch|send for) [me] (a|the) doctor (here|now), ^i need a doctor$, no help me, want the police
danger.fire: ^[(oh no|oh god|oh|help|quick)] (fire )?(fire )?fire [help]$, on fire, (is|have|got|started) a [\w+] fire, (caught|catching|catches) [on] (fire|light|alight), alight, ablaze, flames,
  fire (in|has started|is spreading|broke out|has broken out), smell* [of] [(something|some)] (smoke|burning), (full of|filling [up] with|thick|black|lots? of|much|see|is) smoke,
  smoke [is] (everywhere|coming|pouring|in the), (house|kitchen|flat|room|something|curtain*|bed|pan|blanket|sleeve) (is|are) (burning|smoking|smouldering),
  (smoke|fire) (alarm|detector) ... (going|gone|went|ringing|sounding), sparks [are] (coming|flying),
  (pan|cooker|stove|curtain*|heater|kitchen|shed|fat|oil) (is|has|have|are) (gone up|caught)$, (is|are) burning down, blazing(?! (sun|hot|row))
danger.gas: smell* [(of|like)] [(the|some)] gas, (stinks|reeks|whiff) of gas, gas [is] (leak*|escaping|smell|hissing), leaking gas, (carbon monoxide|co|gas) (alarm|detector) ... (going|gone|went|ringing|beeping|sounding),
  carbon monoxide poisoning, left the gas on, gas [is] [(been|still)] left on, smell* ... (gassy|rotten eggs), fumes
danger.intruder: intruder*, burglar, burglars, prowler, robber, robbers, ^(thief|thieves), (is|are) [a] (thief|thieves), (break*|broke|broken|forc*) [(his|their) way] in,
  (break*|broke|broken|forc*|climb*) (into|in|through) (the|my|our) [\w+] (house|flat|home|window|door), (is|are) (a stranger|a strange (man|woman)|strangers) in (my|the|our) (@room|house|flat|home|garden|garage), (is|are) (a man|men) in (my|the|our) (house|flat|bedroom|home),
  (?<!if )(?<!whether )(there is (someone|somebody|people)|(someone|somebody) is) in ((my|our) bedroom|(my|the|our) (house|flat|home)), ^(someone|somebody) in (my|the|our) (house|flat|home), trying to (get|force|break) (in|the door), (being|been) (robbed|attacked|burgled|mugged|stabbed|beaten),
  (is|are|keeps) (attacking|hitting|threatening|strangling|beating) me, (he|she|they|@anybody) (is|are) hurting me, (he|she|they|@anybody) (has|have|is) [got] a (gun|weapon), (threat*|came at me) ... knife,
  @anybody is (prowling|creeping|climbing|forcing|smashing|kicking), (smashed|forced|kicked) [in] (the|my) [\w+] (window|door|lock), (hit|punched|pushed|knocked) me (over|down), will not (leave|go away) ... (frightened|scared)
danger.medical: chok(e|es|ing), (stuck|lodged|caught) in (my|his|her) (throat|windpipe), (throat|tongue|airway) is (closing|swelling), anaphyla*, allergic reaction,
  (cannot|hardly|barely|(hard|struggling|unable|difficult) to|trouble|difficulty|not|stopped) [seem to] breath(e|ing)?, (cannot|struggling to|hardly) [seem to] (catch|get) (my|his|her|any|enough) (breath|air),
  (gasping|fighting) for (air|breath), (very|so|terribly|really) short of breath, suffocating, asthma attack, (turn*|gone|going|are) blue,
  chest pain*, (pain*|pressure|tight*|weight|crushing|ache|elephant) ... (in|on|across|round) (my|the|his|her) chest, chest ... (hurt*|tight|aches|aching|crush*|killing me|painful),
  heart (attack|has stopped|hurts), cardiac arrest, (having|(is|has|have|just|he|she|i) had|is) a (stroke|seizure|fit$), (face|mouth) ... (droop*|dropped|numb|lopsided), (speech|words) ... slurr*, slurring,
  cannot (feel|move|lift) (my|his|her) [(left|right)] (arm|leg|side|face)*, (side|arm) ... (gone|went|going) (numb|dead|weak), no pulse,
  bleeding, blood (everywhere|all over), blood ... (pouring|gushing|will not stop), (lot|lots|losing|pool) [of] blood, (cough*|vomit*|throw*|threw|spit*) [up] blood,
  unconscious, unresponsive, convulsing, (will not|cannot) wake (up$|him|her), (he|she|@relative) is not (moving|responding|waking), overdos*,
  (took|taken|swallowed) (too many|all (my|the|of my)(?= sleeping)|(a|the) whole (bottle|packet|box) of) ... (pills|tablets|painkillers), (drank|drunk|swallowed) ... (bleach|poison|detergent|battery),
  (am|been) poisoned, (i|he|she) (am|is) dying, (scalded|electrocuted), (burnt|burned|cut) (myself|my \w+) [(really|very|quite)] (badly|deep*), (broken|broke) my (hip|leg|arm|back|neck|ankle|wrist),
  (hip|leg) is broken, (going|want) to (kill myself|end my life|end it all), drowning,
  (gone|went) down [the] wrong, (feel*|think) ... (going to die|am dying), (pacemaker|defibrillator) ... (shock*|stopped|firing|gone off), (sitting|standing|pressing|band|vice) ... chest, chest (feels|is) (like|heavy|on fire|burning), (arm|leg|face|side)* ... (numb|paralys*|paralyz*),
  (spil*|tipped|poured|knocked) ... (boiling|scalding|hot (fat|oil)), (gushing|spurting), swelling up, (taken|took|had) (double|twice|the wrong) ... (dose|insulin|pills|tablets|medic*),
  (is|am) having (some sort of|a funny|an?) (turn|attack), (no|not enough|need) (air|oxygen)$, inhaler is not (working|helping), pain ... (down|into) my [left] (arm|jaw), cannot swallow,
  cannot (cough|get) it (up|back up), (need|get|fetch|where is|bring) [me] (my|the|his|her) (epi( )?pen|adrenaline|gtn|heart spray|angina spray|defib*|naloxone), (words|speech) ... (coming out|come out) (wrong|jumbled|funny|muddled|right), cannot get my words,
  waters [have] [just] (broke*|gone), in labo(u)?r, baby is coming(?! (to|round|over|on|for|with|home)), (do not want to|cannot) (live|go on|be alive|carry on living) (any more|anymore|any longer), better off dead, (harm|hurt|hang) myself (tonight|now), suicid*,
  (bitten|stung) by [(a|an)] (snake|adder|swarm), (been|got|am) (shot|run over|knocked (down|over|out)), hit by a (car|van|bus|bike)
worry: (feel*|am|going to|about to|might|come over) [(very|so|all|a bit|really|terribly)] (faint|pass out|black out|collapse), (i|we) (am|are) [(completely|really)] (stuck|trapped),
  (very|so|really|terribly|awfully) (dizzy|ill|unwell|weak), room is spinning, heart is (racing|pounding|fluttering), palpitations, short of breath, breathless,
  something is [(very|terribly|badly)] wrong with me, (hit|banged|cracked) my head, (terrible|awful|unbearable|severe) pain, in agony, (cannot|lost my) (speak|sight), (sugar|sugars) ... low,
  (burnt|burned|cut) myself, cannot stop shaking, i am [(lying|down|still)] on @ground(?! (play|do|look|stretch|clean|exercis)*),
  (a|having|going|gone) hypo(?!\w), (sugar|sugars|glucose) ... (dropp*|crash*|plummet*), something is [(very|terribly|badly|seriously|awfully)] wrong$, (feel*|am) ... (odd|funny|confused|disorient*|light( )?headed)$, (have|has) had [(a|an)] [(bad|nasty|terrible)] accident,
  cannot stop (being sick|vomiting|throwing up|shivering), cannot get warm, (fever|temperature) (of|is) (39|40|41|10[3-6]), (house|kitchen|bathroom|flat|cellar) is flood*, (explosion|exploded), cannot (get|find my way) (out|home)$,
  (?<!he )(?<!they )(is|are) smoking$, (candle|cigarette|iron|heater|match|spark) ... (set|lit|caught) (the|my) (curtain|bed|blanket|sofa|carpet|chair|rug|cloth)*, (terrible|awful|sudden|horrible) (tightness|pressure|weakness|numbness),
  knocked (me|him|her) (flying|over|down|off|out), landed on my (back|head|hip|face|side),
  cold sweat, clammy, seeing double, cannot see (properly|out of|straight), (everything|it) (is|has) (gone|going) (black|grey|gray|dark|blurry|fuzzy|swimmy), legs ... (given|gave|giving) (way|out), heart ... (funny|racing|pounding|hammering|thumping),
  (feel*|come over|gone) [(very|all|really|so|ever so)] (peculiar|queer|strange|woozy|giddy|shaky), (worst|blinding) headache, do not know (where i am|what is happening), i am [(so|very|really)] (frightened|terrified)$,
  (there is|is that|hear) (someone|somebody) (downstairs|upstairs|in the garden|outside my|moving), (so much|lot of) pain, blood (in|on|from|coming), wheez*, locked (in|myself in), my angina, cannot (stand|walk)$, short of puff, wedged, (slid|rolled|toppled) (off|out of) (the|my) (bed|chair|toilet|sofa), heart is going (like|so|mad|nineteen)
# A `sign` and the `trouble` of the same name, in any order and wording, are a worry too.
sign.body: my (heart|chest|throat|lips|tongue|face|mouth|breath|breathing|windpipe|jaw|speech|eyesight|vision|pulse|lungs|ticker), (his|her) (heart|chest|throat|lips|face|breathing), breath*
trouble.body: swell*, swollen, tight*, heavy, squeez*, crush*, pain*, stabbing, funny, strange, wrong, odd, numb, tingl*, blue, grey, gray, clos*, block*, stuck, racing, jump*, flutter*, irregular, giving out,
  cannot, hard, struggl*, short of, rattl*, bad, terribl*, awful*, not (right|working), gone, slack, sideways, ^it is my (heart|chest), attack
sign.wound: blood, cut, gash*, wound, burn, burnt, burned, scald*, bone
trouble.wound: pour*, stream*, soak*, drip*, running, covered, everywhere, deep, nasty, bad*, blister*, will not stop, cannot stop, sticking out, open$, to the bone, so much, all (over|down)
sign.air: gas, hob, boiler, monoxide, smoke, smoky, fumes, fire, flame, burning, smoulder*, smolder*, scorch*, (smoke|fire) (alarm|detector)
trouble.air: smell*, stink*, beep*, shriek*, screech*, going off, hiss*, leak*, caught, spread*, out of control, cannot (put|turn|see|get), will not (go|turn) (out|off), everywhere, billow*, filling, thick, coming (from|out|under), cough*, up the (wall|curtain)*
sign.medicine: pills, tablets, insulin, dose, medic*, warfarin, morphine, paracetamol, painkillers
trouble.medicine: (had|took|taken|swallowed|injected|given) ... (twice|double|wrong|too (many|much)|the lot|whole|handful), by (mistake|accident), accidentally
sign.person: he, she, him, her, (my|our) (@relative|friend|neighbo*)
trouble.person: stopped (answering|responding|moving|talking)$, (ice|stone) cold, (will not|cannot|not) (answer me|respond*|wake|rouse|come round|get (him|her) up), (gone|went|turned|going) [(all|a)] (grey|gray|white|limp|cold|stiff|rigid|purple|funny colo*), on @ground, slumped, keeled, foaming, fitting, jerking,
  eyes ... rolled, not making [any] sense
sign.stranger: >-
  @anybody, he, they, (this|that|two|three) (man|men|lads|boys|fellow*), thug*, youths
trouble.stranger: (push|forc|barg|smash|kick|climb|sneak|creep)* [(his|their) way] (in(?! (at|the queue|front))|into|through|past|over (my|the) [\w+] (fence|wall|gate)), (taking|stealing|snatch*|grabb*|going through|rifling) (my (handbag|bag|purse|wallet|money|jewel*|things|drawers)|me), stop him, make (him|them) stop, (shov|push|kick|slapp|shak)* me,
  (rattling|trying|forcing) (the|my) [\w+] (door|handle|window|lock), threaten*, knife, crowbar, (should not|shouldn't) be here, will not let (me|go), mask*, balaclava*, (?<=man )in my (@room|house|flat)$
sign.limb: (my|his|her|the baby is) [(left|right|bad|good)] (head|skull|neck|back|spine|hip|pelvis|leg|legs|knee|ankle|foot|arm|wrist|hand|finger*|thumb|shoulder|collarbone|rib*|eye|eyes|face|stomach|belly|tummy|side|skin|scalp|forehead|shin|thigh)
trouble.limb: slic*, slash*, split, gash*, stab*, crush*, smash*, shatter*, snap*, crack*(?! (an?|the|some) ), mangl*, ripp*, tore, torn, severed, sawn, sawed, jammed, trapped, pinned, dislocat*, fractur*, impal*, (put|gone|went|stuck|driven) ... through (my|his|her), (gone|went|straight|right) through, (cut|chopped|took|taken) ... (off|open),
  (has|have) (gone|given way)$, (will|does|do) not (move|work|hold me), cannot (move|feel|lift|bend|use|put [any] weight), (funny|odd|wrong) (angle|way), out of (joint|its socket), unbearabl*, excruciating, agony, never (had|felt|known),
  (pour|spil|tipp|splash|squirt|spray)* ... (kettle|boiling|fat|oil|bleach|acid|cleaner), (bleach|acid|boiling water|hot (fat|oil)|cleaner) (in|on|over|all)
sign.swallowed: swallow*, (ate|eaten|eating|drank|drunk|chewed|inhaled|breathed in), (in|into|up) (my|his|her) (mouth|nose), got (into|hold of|at)
trouble.swallowed: coin*, batter(y|ies), magnet*, marble*, button*, bead*, pin, needle, screw, (broken|piece of|bit of|some) glass, bone, bee, wasp, bleach, poison*, weed( )?killer, antifreeze, (white|methylated) spirit*, turp*, paraffin, petrol, detergent,
  (washing|laundry|dishwasher) (liquid|pod*|capsule*|tablet*), cleaner, cleaning (fluid|stuff), disinfectant, toadstool*, (berries|mushrooms) (from|in|off) the (garden|wood*|hedge), (@relative|he|she|toddler|dog) ... my (pills|tablets|medic*), am allergic
sign.object: wardrobe, bookcase, bookshelf, shelf, shelves, cupboard, cabinet, dresser, ladder, stepladder, ceiling, beam, tree, branch, fridge, furniture, wheelchair, scooter, frame, chest of drawers, television, door
trouble.object: on top of (me|him|her), (fell|fallen|come down|came down|toppled|collapsed|tipped|landed) [over] (on|onto) (me|him|her|my), (pinned|trapped|stuck|crushed) (under*|behind|beneath), (came|come|fell|fallen|tipped|thrown) (off|out of) (the|my)
sign.electric: socket*, plug(?! (in|hole)), wire, wires, wiring, cable, fuse( )?(box|board), electric*(?! bill), extension lead, charger, mains
trouble.electric: shock, spark*, melt*, smok*, burning, fizz*, crackl*, arcing, flood*, water, exploded, blew up, blown up
sign.plea: (call|ring|phone|get|fetch) [(my|the|a)] (@relative|doctor|nurse|neighbo*|carer|warden), please come, come please, hurry, quick, quickly, oh (god|lord|no), urgent*
trouble.plea: bad way, hurt*, ill, poorly, unwell, frightened, scared, wrong(?! (with the|number)), not (right|well)(?! off), serious, accident, pain, (need|want|fetch|for) (a|the) (doctor|nurse), cannot (?!remember|find|wait|come|make)
no_emergency: (gave|give|giving) (me|him|her|you) a heart attack, (you|he|she|they|team|i) (are|is|am|were|was) on fire (today|tonight|this), fire in the (fireplace|grate|hearth|stove|belly),
  (nice|lovely|cosy|cozy|good|log|coal|gas|electric|roaring|warm) fire, (candle|candles|fire|stove|pilot light) (is|are) [still] alight, dying (for|to|of (thirst|hunger|boredom|laughter)),
  (the|this|that|a) bleeding(?! (will|is|has|does|$))(?= \w), bleeding (cold|hot|awful|hell|obvious|freezing|the radiator*), (gums|radiators) ... bleeding, bleeding (has [now] )?stopped, stopped bleeding,
  chok* (up|back), choking hazard, breathe through my nose, burglar alarm*, stroke of, stuck (on|with|for|at|in (traffic|a rut|the house|my ways)), break* in (my|these|the) [new] shoes,
  (a|my|tea|coffee|lunch|short) break, drowning in, (number|word) (for|of) ... (ambulance|@rescuer), ambulance (driver|service|went|going|drove|passing), old flames, save me (a|some|the),
  (sky|sunset|trees|hills) (is|are) on fire$, (trees|sky|curtains|walls|eyes|they|flowers) are blue, help (me|us) (with|to (?!get up)), (drives|drove|driving|works on|saw|heard) (an|the) ambulance*, (mouth|tongue|feet|cheeks) [(is|are)] on fire, blood (pressure|test|sugar|orange|donor)*, my heart (is not in|goes out|sank|bleeds), (hair|price|power) cut, cut (the|a|some|up|back|down), fire up, (gas|fire) (bill|man|engineer|station)*, (bad|hold my|save your|under my) breath, bless (his|her|your|my) heart
denial: (?<!oh )(?<!no )no _$, (not|never|without|nobody is|no one is|nearly|almost) [(have|had|got|having|need|want|smell|see|call|feel|to call|think it is)] [(a|an|any|the)] _$,
  no need (for|to) ... _$
story: ^in (?!(the|my|a|our|here|there|bed|this|pain|agony|trouble) )\w+ (a|the|he|she|they|someone|somebody|there), watching (?!(tv|telly|television|the|a|my|you|him|her|it|them)( |$))\w+, (in|on) (the|this|that|my|a|an|our) [\w+] (@film|book|novel|story|programme|program|show|series|episode|drama|play|news|paper|radio|telly|tv|television|soap|game|crossword|dream),
  on (tv|telly|television), (@film|book|novel|story|programme|show|documentary|episode|article|song) ... (about|called|where), (this|that|the) (@film|episode|novel|story),
  the (hero|heroine|detective|actor|actress|character|villain), (news|paper|radio) (said|says), dream(t|ed)
not_now: yesterday, last (week|month|year|time|winter|summer|spring|autumn|christmas), (years|months|weeks) ago, used to, when i was, in (19|20)\d\d, (during|in) the war, died (of|from|in), history of
imagined: (^|(what|but|do|me|happens) )if(?! (you can hear|anyone|anybody|you please|you do not mind)), in case, in the event, suppose(?<!i suppose), imagine
in_general: (signs|symptoms|risk|afraid|scared|frightened|worried|worry) (of|about)(?! (my|this|the|his|her) ), how (do|to|would|can) [(i|you)] (know|tell|spell|prevent|avoid|recogni*),
  what (is|causes) (a|an), remind (me|us), (test|check|change)* the (smoke|fire|gas|carbon), fire drill
pressing: (?<!if )i (cannot|need), help me
right_now: now, again, still, really, for real, help
lasting: since
about_myself: i (am|cannot|have|think|need|feel|can), my \w+ (is|hurts|feels), (call|get|ring) (an|the|me)

# A fall
fall_verb: fell, fallen, slipped, tripped, tumbled, toppled over, keeled over, collapsed, fainted, (had|took|taken) a [(bad|nasty|little|bit of a)] (fall|tumble), passed out, blacked out
fall_told: ^(?!(the|it|that|a|an) )\w+ (is|has) [just] (collapsed|fainted|passed out|had a fall), (i|he|she|someone|somebody|@relative|neighbo*|friend) [(have|has|had|is)] [(just|gone and)] @fall_verb
over_by_now: last night, days ago, the other day, on @weekday
hurt_badly: hurt*, pain*, bleed*, blood, broke*, dizzy, ouch, ow, ache*, cannot (feel|stand|walk), bad, hit my head
upright: (got|gets|getting|stood|back) [back] up, on (his|her|their) feet
all_right: fine, ok, okay, alright, all right, all good, (am|feel) (good|well), no (problem|worries|harm|need), unhurt, unharmed,
  do not worry, false alarm, nothing (happened|serious|is wrong|broken), just (resting|lying|stretching|tripped|slipped),
  can (get up|manage|stand), did not fall, do not need ... help, no help, not (hurt|injured)
# The answer to "are you all right?" counts only if it is made of these three, with nothing left over.
answer.fine: >-
  (i|he|she|it|that|everything|all|we) (am|is|are|feel|feels) [(quite|perfectly|absolutely|just|totally|really|completely|doing)] (fine|alright|all right|unhurt|unharmed|right as rain),
  (quite|perfectly|absolutely|totally|completely) (fine|alright|all right), fine(?=\W+(thanks|thank you)), ^fine$, unhurt, unharmed, right as rain,
  (i|he|she|everything|all) (am|is|feel) [(quite|perfectly|really|doing)] (ok|okay|good|well|grand|in one piece), all (good|ok|okay),
  [(i|he|she) (am|is)] not (hurt|injured), [i] (have|did) not hurt (myself|anything), no (harm|damage) [done], no bones broken, [(it|that) (is|was)] [a] false alarm,
  nothing [is] (broken|hurts|wrong|the matter|happened|serious), [i] (did not fall|have not fallen) [(over|down)],
  [i] do not need [any] (help|anyone|anybody|an ambulance|a doctor), no help [is] needed, [there is] no need (to call|for) (anyone|anybody|help|an ambulance|a doctor),
  [i] [(am|was)] (just|only) (stretching|exercising|doing (my|some) (exercises|stretches|yoga)|looking for (my|the) \w+|playing with the \w+)
answer.aside: >-
  (thank you|thanks) [(very much|so much|for asking)], [please] (do not|no need to|nothing to) (worry|fuss|panic) [about (me|it)], no (problem|worries|need|fuss), do not make a fuss,
  [i] (just|only) (slipped|tripped|stumbled|lost my (balance|footing)|sat down), [i] [(am|was)] (just|only) [a (bit|little)] (dazed|startled|surprised|embarrassed|clumsy|resting),
  [i] can (manage|get [back] up) [(by myself|myself|on my own)], silly me, never mind, fine, [please] do not call (anyone|anybody), (just|only) my pride,
  oh, ah, well, dear, love, pet, really, honestly, now, and, but, so, no, yes, yeah, yep, ok, okay, robot, butler, quite, of course, sorry,
  do not you (worry|fret|fuss), [i] am getting [back] up, [i] am [back] (up|on my feet) [again]
answer.unheard: what [(did you say|was that)], pardon [me], eh, huh, h?m+h?, uh, um, er, hello, say (that|it) again, come again, who is (that|there), sorry, yes, yeah, yep, ok, okay, oh, well, sure,
  [i will be] (all right|alright), i will be (fine|ok|okay)
summons: (call|ring|phone|get|fetch|tell) [(my|the|a)] (@relative|doctor|nurse|neighbo*|carer|someone|somebody), stuck, not (ok|okay|fine|all right|alright)

# Devices
device.air_conditioner: air condition*, aircon*, air con, airconditio*, ac, a/c, a\.c, hvac, thermostat, climate, heating, heater, cooling
device.television: television*, tv*, telly, t\.v
device.lamp: lamp*, light, lights, lighting, light\d+, bulb*
device.window: window*
device.curtain: curtain*, blind, blinds, drapes, shades, shutters
device: >-
  @device.air_conditioner, @device.television, @device.lamp, @device.window, @device.curtain
everything: everything, all [the] (devices|appliances)
it: it, them, that
switch.on: (turn|switch|put|flip|flick|power|get|want|like|need|have) ... on(?! (the|my|a) (table|desk|sofa|wall|left|right)),
  (turn|switch|put|power) on, open, start, (fire|crank|light) up, activate, enable, raise, pull ... (up|back), draw back,
  (@device|@everything) [back] on [please]$, ^on$
switch.off: (turn|switch|shut|flip|flick|power|put|get|want|like|need|have) ... (off|out), (shut|power) ... down, close, shut,
  stop, kill, cut, deactivate, disable, draw(?! back), pull ... down, lower the @device.curtain, dim,
  (want|like|need|have) ... closed, (@device|@everything) [back] (off|out|closed) [please]$, ^off$
report: (is|are|was|were|been) [(still|already|now|not)] (on|off|open|closed|shut|broken), i will, i am going to, myself,
  ^(did|have) you, ^(is|are|was|were|why|who|when|what|how(?! about)), i (always|usually|often|just|already|can), ^(he|she|they), (leave|left|keep) ... (on|off|open|closed|shut)
set: set, make, put, change, adjust, turn, switch, lower, raise, bring, cool, heat, warm, give me, want, need, drop, increase,
  decrease, ^[the] (@device.air_conditioner|temperature|temp)
mode.cold: cold, cool, cooling
mode.hot: hot, heat, heating, heater, warm
feel.cold: (am|is|feel*|getting|so|too|bit|very) ... (cold|chilly|freezing), ^(freezing|brr*), warmer, warm ... up,
  (turn|put) ... (heat|heating|temperature) up, (raise|increase|turn up) the (heat|heating|temperature)
feel.hot: (am|is|feel*|getting|so|too|bit|very) ... (hot|boiling|sweating|roasting|sweltering|melting), too warm, cooler, colder,
  cool ... down, (turn|put) ... (heat|heating|temperature) down, (lower|decrease|reduce|turn down) the (heat|heating|temperature)
feel.dark: dark*, dim, gloomy, ^low$, ^night$, ^poor$, cannot see (anything|a thing)
feel.bright: too bright, glare, dazzling
feel.stuffy: stuffy, fresh air, air the room, ventilate
not_the_room: outside, outdoors, weather, tea, coffee, soup, water, food, milk, oven, dinner, beer, chocolate, fridge, bath,
  shower, fever, body, (a|my|this) cold, wash, laundry, hair, wine, angle

# Temperatures
degrees: degree*, deg, ° ?c, °(?! ?f), c, celsius, centigrade
fahrenheit: (degree* |° ?)?(f|fahrenheit)
temperature: temperature*, temp, @device.air_conditioner
before_degrees: (at|to|around|about|roughly|between|be|is|it|of|not|and|or|but|@liking|@temperature|@disliking)$
season.hot: summer*
season.cold: winter*
liking: like*, love*, prefer*, enjoy*, favo(u)?rite, fond of, fan of, am into, is into, keen on, adore*, rather, hobby, hobbies,
  comfortable, comfy, ideal*, perfect, best, just right, suits me, works for me, happiest, usually, remember, @from_now_on
from_now_on: always, from now on, next time, in [the] future, (when|whenever) i (come|get|am|arrive), by default
taste: (i|we) [do] [not] [(really|also|just|absolutely|quite)] (like|love|enjoy|prefer|adore|hate|dislike)(?! (you|it|that|this|to watch)$),
  ^[(really|also)] (like|love|enjoy|hate), (likes|loves|enjoys|prefers|hates), favo(u)?rite, fan of, am [really] into, hobby, hobbies, allergic to, cannot stand
thinking: think, know, heard, believe
viewing: watch*, channel, programme, show
wanting_now: would (like|love), feel like, looks like
disliking: hate*, dislike*, detest*, (do|does) not (like|enjoy), cannot stand, allergic to, not a fan
excessive: too, at most, outside, currently, it is (now|already)

# Health
part.leg: leg, legs, thigh, calf, shin
part.knee: knee, knees
part.ankle: ankle, ankles
part.foot: foot, feet, toe, toes, heel
part.hip: hip, hips
part.back: (my|his|her|lower|bad|sore|the) back, back(?= (pain|ache|hurt|is|injur|problem)), backache, spine
part.neck: neck
part.shoulder: shoulder, shoulders
part.arm: arm, arms, elbow
part.wrist: wrist, wrists
part.hand: hand, hands, finger, fingers, thumb
part.head: head
part.tooth: tooth, teeth, toothache
part.throat: throat
part.stomach: stomach*, tummy, belly*
part.chest: chest
part.eye: eye, eyes
part.ear: ear, ears, earache
ailment.headache: headache*, migraine*
ailment.fever: fever*, (have|has|got|running) a [high] temperature
ailment.cold: (a|my|his|her|this|bad|caught) cold(?! (drink|beer|day|shower|room|water)), runny nose, sneez*
ailment.flu: flu, influenza, covid
ailment.cough: cough*
ailment.dizziness: dizz*
ailment.nausea: nause*, vomit*, throwing up, threw up
ailment.insomnia: insomnia, (sleeping|slept) badly, trouble sleeping
pain: hurt*, ache*, aching, \w+ache, pain*, sore*, injur*, sprain*, twist*, broke*, fractur*, swollen, stiff, bruis*, cramp*, killing me,
  bother*, playing up, acting up, strain*, pulled, burn*, cut, upset, bad, throbbing, numb, surgery, operation, banged, bumped, wound*
unwell: sick(?! of), ill, unwell, under the weather, poorly, feel* (awful|terrible|bad|rotten|lousy), not feel* [(very|so|too)] (well|good|great)
recovered: better, recovered, healed, cured, gone, fine, ok, okay, all right, alright, good now, no longer, any more, anymore, over it
still: still, worse, the same, not (yet|really|much|good|great)
birthday: birthday, born

# Films
film: film*, movie*, cinema, flick
film_wish: (want*|wish*|would (like|love)|feel* like|fancy|let us|time|mood|how about|what about|going to|shall we|(can|could) (we|i)|ready|
  maybe|up for|prepar*|plan*|about to|look* for|need) [to] [(watch|see|watching|seeing)] (a|an|some|the|watch|see|watching|for) ... (@film|@genre),
  (recommend|suggest|pick|choose|find|put on|play|show me|any good|what|which) ... (@film|@genre), (movie|film) (night|time),
  ^watch ... @film, something to watch, what (should|shall|can|to) [(i|we)] watch, (want*|let us|like|(can|shall) we) [to] watch something
television_wish: (want*|would (like|love)|feel* like|let us|(can|could) (we|i)|going to) [to] watch* ... (@device.television|news|match|game|football)
film_elsewhere: (to|at) the (cinema|movies|theat*), tickets
genre.science_fiction: science fiction, sci fi, scifi, space
genre.comedy: comed*, funny
genre.action: action, kung fu, martial arts, superhero*
genre.romance: roman(ce|ces|tic), love stor*, rom com*, romcom*
genre.horror: horror, scary
genre.thriller: thriller*, suspense, myster*, detective*, crime
genre.animation: animat*, cartoon*, anime
genre.documentary: documentar*, nature, wildlife
genre.drama: drama*
genre.fantasy: fantasy
genre.adventure: adventure*
genre.war: war, histor(y|ical)
genre.western: western*
genre.musical: musical*
genre.sport: sport*, football, basketball, soccer, boxing, tennis

# Reminders and times
remind: remind*, (set|make|add|create) [me] [(a|an|the)] (reminder|alarm|timer), do not let me forget, (wake|ping|nudge|alert|notify|call) me [up],
  (tell|ask) me(?= (to|in|at) ), let me know(?= (in|at) ), make sure i
remind_filler: ^(me|us|to|that|about|of|for|and|please|up|so|it is time to), (please|to|and|for|at|on|in|ok|okay|thanks|will you|would you)$
remind_to: remind (me|us)
reminiscing: reminds, reminded
reminder: reminder*, alarm*, timer*, remind*, the one about
cancel: cancel, delete, remove, forget(?= (the|my|that|about|all)), drop, scrap, clear, never mind, erase, @skipping, get rid of, (turn|switch|take|call) off(?= ... @reminder_noun), (turn|switch|take)(?= ... @reminder_noun off), stop(?= (the|my|all|that)),
  @not_wanted, @stop_reminding
skipping: skip, leave out, miss out
this_week: (this|the rest of the) week
# What may stand before a request. After anything else it may be a mere report, and is asked about.
asking_for_it: you (can|may|could|might as well), i (want|need|would like) [you] to, let us, go ahead, better, actually, no, sorry, so, also, i, we, you, yes, there is
stop_reminding: (do not|no need to|stop|need not|needn't|(do not|no longer) (need|have|want) [you] to|do not bother [to]) remind*, no more(?= ... @reminder_noun)
reminder_noun: reminder*, alarm*, timer*
not_asking: (?<!could )(?<!can )(i|we|he|she|they) [(always|often|sometimes|never|keep|might|may|will|usually)] (forget|drop|skip|clear|stop), (did|have|why|who|when|how|should) ... @cancel, @supposing
sparing: (but|and) (not|keep|leave), except [for], apart from, other than, besides, not the, keep, leave, instead of
latest: last, latest, newest, just (set|made|asked for|gave you)
not_wanted: (do not|no longer) (need|want) (the|my|that|any|a|those)
reason: i, we, it is, he, she, they, \w+('s| is| are| has| will) (\w+ing|done|do)
this_time: next, this (week|time|once), just for, only
place.0: first
place.1: second
place.2: third
wordless: alarm*, timer*
taking_back: >-
  [(no|actually|sorry|oh)] (cancel|scrap|delete|forget) (that|it)
amending: make (that|it), i (mean|meant), actually, no, sorry, that is, do (that|it)
unspecific: >-
  @reminder, @politeness, @all, the, a, an, my, me, your, you, i, it, that, this, those, these, them, one, ones, to, of, for, about, at, on, in, with, is, are, was, have, had, do, any more,
  anymore, any, longer, again, after, set, made, asked, which, says, go, going, actually, sorry, no, mean, meant, so, need, want, can, s, off
asking_for_reminders: (what|which|when) ... (@reminder_noun|remind me), (tell|read|give|show|list|say) ... @reminder_noun, (do i have|have i [got]|are there|any) ... @reminder_noun, ^[my] reminders$, ^is (my|the|there) ... @reminder_noun
go_on: what (is|was) it [about], (tell|read) [it] [(to me|me|out)] [(now|anyway)], go (on|ahead), say it, let us (hear|have) it, you can (say it|tell me)
all: all, both, everything, every(?= (one|single one|@reminder_noun))
every: every [single], each
repeat.daily: >-
  @every day, everyday, (?<!my )(?<!the )(?<!your )daily, (seven|7) days a week
open_ended: always(?= remind), from now on, (repeating|recurring|regular)(?= @reminder_noun)
for_some_days: for the next ... (days|weeks|week)
whole_week: all week [long]
condition: unless, only (if|when), as long as, provided
subject_begins: to(?! (@weekday|\d)), that, about
another_day: and [(again|also)] [on] (@weekday|@day)
report_of_a_fact: ^that (?!i |we )\w+, ^to (tell|ask|let|warn) ... (that|whether)
day_of_the_subject: (for|about|of|by|before) [(next|this)] (@weekday|@day), (@weekday|@day)'s
repeat.weekdays: (@every|on) (week|work|working)( )?day, [on] (week|work|working)( )?days, [from] monday (to|through|till|until) friday, during the week
repeat.weekends: >-
  @every weekend, [(on|at)] [the] weekends
repeat.weekly: (@every|once a) week, (?<!my )(?<!the )weekly
repeat.fortnightly: >-
  @every (fortnight|(other|second) week), fortnightly, @every other(?= @weekday)
repeat.every_other_day: >-
  @every (other|second) day, [on] alternate days, @every other(?= @daytime)
repeat.monthly: >-
  [of] (@every|once a) month, (?<!my )(?<!the )monthly
repeat.yearly: (@every|once a) year, yearly, annually
repeat.hourly: (@every|once an) hour, hourly
repeat.half_hourly: >-
  @every half [an] hour
times_a_day.1: once (a|per|@every) day, once daily
times_a_day.2: (twice|(two|2) times) ((a|per|@every) day|daily)
times_a_day.3: (three|3) times ((a|per|@every) day|daily)
times_a_day.4: (four|4) times ((a|per|@every) day|daily)
recurring: >-
  @every (time|so often|now|few|other|\d+|@period|meal*|\w+ (@period|@weekday)), times (a|per), twice (a|per), regularly, repeatedly
period: (second|sec|minute|min|hour|hr|day|week|month)s?
schedule_detail: (until|till|between) (the end|the \d\w+|next|\d+|@month|@daytime|christmas|easter|bedtime|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve), @excepting (@weekday|@repeat|weekend*|when|holiday*),
  (first|second|third|last) @weekday, to @weekday, for ... months?, (from|to) \d+(?= ?(am|pm|to|$)),
  twice, (\d+|two|three|four|five|six|ten) times, (starting|beginning) (next|in|after|on|from|when), from next, @condition
beginning: (starting|beginning) [(from|on)], from
ending: until, till, up to, through
lasting_for: for [the next]
excepting: except [(for|on)], but not [on], apart from, other than
from_now.before: in, after, within
from_now.after: from now, later, time
day.0: today, this(?= (morning|afternoon|evening)), (?=tonight)
day.1: tomorrow
day.2: >-
  [the] day after tomorrow
weekday.0: monday, mon
weekday.1: tuesday, tues?
weekday.2: wednesday, weds?
weekday.3: thursday, thu(rs)?
weekday.4: friday, fri
weekday.5: saturday, (?<=every )sat, (?<=and )sat
weekday.6: sunday, (?<=every )sun, (?<=and )sun
month.1: january, jan
month.2: february, feb
month.3: march
month.4: april
month.5: may
month.6: june
month.7: july
month.8: august, aug
month.9: september, sept?
month.10: october, oct
month.11: november, nov
month.12: december, dec
daytime.8: >-
  [in the] morning
daytime.12: noon, midday, lunchtime
daytime.15: >-
  [in the] afternoon
daytime.19: >-
  [in the] evening
daytime.20: tonight, [at] night
daytime.24: midnight

# Visitors and records
introduction: my name is, the name is, name is, i am called, call me, i am, this is, it is, name
introducing: this is, meet, (he|she) is, (his|her) name is
no_name: a, an, the, here, just, from, with, not, looking, coming, visiting, delivering, sorry, fine, good, your, his, her, their, your*,
  me, in, at, on, so, very, only, also, going, back, home, ok, okay, no, yes, none, nobody, what, who, why, where, hi, hello, hey,
  thanks, please, to, for, and, but, i, my, about, new, cold, hot, delivery, courier, police, secret, private, well, sure, nothing
title: mr, mrs, ms, miss, dr, doctor, aunt, uncle
purpose: visit*, here (to|for|about), (came|come|coming|stopped by|dropped by|want*|like|need) (to|for|about), to see, deliver*, parcel, package,
  repair*, fix*, install*, inspect*, check*, friend*, neighbo*, colleague*, classmate*, looking for, meet*, appointment, invit*, plumber, electrician,
  courier, pick* up, drop* off, collect*, dinner, party, meter
prying: address, password, code, schedule, health, medic*, pills, record*, history, know about, (live|lives|living) here, at home, family,
  owner*, anyone, anybody, hobb*, private, reminder*
own_record: (know|remember|stored|have) about me, my (record|data|profile|preferences|hobbies), (do|did) i (like|prefer), my (favo*|preferred)
# A request to erase, and the answers below, count only if nothing but `politeness` stands beside them.
forget_me: forget [all] [about] me, (forget|erase|delete|remove|wipe|clear|get rid of) (everything|all|what|whatever) [that] [you (know|have|keep|(have )?(got|stored|learnt|learned))] (about|on|of) me,
  forget (what|everything|all) you know, (forget|erase|delete|remove|wipe|clear) [all] [of] my [personal] (record|records|data|profile|history|information|details|file),
  (erase|delete|wipe|remove) me [from your (memory|records|system)], i (want|would like) my (record|records|data|details) (erased|deleted|wiped|removed)
politeness: >-
  @courtesy, i (want|would like) to, now, just, completely, for good, dear, love, butler, robot, well, right, then, and
agreeing: yes, yeah, yep, aye, i am [quite] sure, i do, do it, go ahead, confirm*, that is (right|correct|the one|it), correct, that one, [please] do$
agreeing_to_erase: (erase|delete|wipe|forget) [(it|them|me|my record|everything)] [all], all of it, everything
agreeing_to_cancel: (cancel|delete|remove) [(it|that)]
change_record: forget, erase, delete, wipe, change, update, record, profile, preference*, register, family member
ask_temperature: what ... temperature, how (hot|cold|warm) is it
ask_time: what time is it, what is the time
errand: bring, fetch, carry, pick up, throw, hand me, (give|get|pass) me, go to, come here, find, tidy, (put|place|take|move) ... (in|into|onto|to|from|away),
  (put|place) ... on (the|a|my)(?! @device)

# Not meanings: what is typed, and what it stands for.
spellings:
  {im: i am, "i'm": i am, "i'd": i would, id like: i would like, "i've": i have, ive: i have, "i'll": i will, "it's": it is, its: it is,
   "that's": that is, "what's": what is, whats: what is, "where's": where is, "who's": who is, "he's": he is, "she's": she is,
   "name's": name is, "there's": there is, "nothing's": nothing is, "everything's": everything is, "you're": you are,
   "they're": they are, "we've": we have, "you've": you have, "let's": let us, lets: let us, "we're": we are, "can't": cannot, cant: cannot, can not: cannot,
   "couldn't": cannot, "won't": will not, "don't": do not, dont: do not, "doesn't": does not, doesnt: does not, "didn't": did not,
   didnt: did not, "isn't": is not, isnt: is not, "aren't": are not, "wasn't": was not, "hasn't": has not, "haven't": have not,
   wanna: want to, gonna: going to, gotta: have to, u: you, ur: your, pls: please, plz: please, thx: thanks, tmrw: tomorrow,
   tmr: tomorrow, tonite: tonight, abt: about, turn of: turn off, switch of: switch off, teh: the, hlep: help, halp: help,
   "o'clock": oclock, "a.m.": am, "p.m.": pm}
names:
  {science_fiction: science fiction, war: history, "0": Monday, "1": Tuesday, "2": Wednesday, "3": Thursday, "4": Friday, "5": Saturday, "6": Sunday}
films:
  science_fiction: [Interstellar, The Martian, Arrival]
  comedy: [Groundhog Day, The Grand Budapest Hotel, Some Like It Hot]
  action: ["Mad Max: Fury Road", Police Story, Die Hard]
  romance: [Before Sunrise, Roman Holiday, Pride and Prejudice]
  horror: [The Shining, A Quiet Place, The Others]
  thriller: [Knives Out, Rear Window, Memento]
  animation: [My Neighbour Totoro, Toy Story, Coco]
  documentary: [March of the Penguins, Free Solo, My Octopus Teacher]
  drama: [The Shawshank Redemption, Twelve Angry Men, Green Book]
  fantasy: [The Lord of the Rings, Stardust, The Princess Bride]
  adventure: [Raiders of the Lost Ark, Life of Pi, Jurassic Park]
  war: [Dunkirk, Lawrence of Arabia, Apollo 13]
  western: [Once Upon a Time in the West, True Grit, High Noon]
  musical: [Singin' in the Rain, La La Land, The Sound of Music]
  sport: [Rocky, Moneyball, Chariots of Fire]
  any: [Forrest Gump, The Truman Show, Paddington 2]
