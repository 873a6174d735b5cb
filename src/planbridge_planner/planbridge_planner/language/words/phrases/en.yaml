# What the planner says, in English.
version: 1
phrases:
  # Progress
  done: Done.
  already_done: That is already so.
  no_plan: "I cannot do that: {reason}"
  gave_up: "I gave up: {reason}"
  interrupted: I have stopped.
  no_scene: I have not been told what is around me yet.
  no_detector: I have no detector, so I go by the reported scene and not by the pictures.
  unusable_skills: "I could not work out how to use these skills: {skills}."
  searching: I do not see {thing} yet, so I will look around.
  stopping: Stopping.
  # Refusals
  too_long: That is too long for me. Please keep it under {limit} characters.
  too_tangled: That is too tangled for me. Please say it in shorter sentences.
  unknown_words: I do not understand "{words}" here. Could you put it another way?
  no_verb: What should I do with "{words}"?
  only_now: I can only act now, so I cannot keep to "{words}". Tell me again when it is time.
  no_request: What would you like me to do?
  unknown_verb: I have no skill for "{words}".
  no_skill: "I have no skill for this: {step}."
  absent: I do not see {thing}.
  too_few: You asked for {wanted}, but I see only {found}.
  fixed: I cannot carry {thing}.
  not_openable: "{thing} does not open or close."
  not_switchable: "{thing} has no switch that I know of."
  onto_itself: I cannot put {thing} in or on itself.
  one_hand: I can hold only one thing at a time. Where should they go?
  nothing_held: I am not holding anything.
  no_person: I do not see anyone to hand it to.
  left_alone: All right, I will not do that.
  forbidden: I was told to leave {thing} alone.
  cannot_tell: I cannot tell whether that is so of {thing}.
  no_match: I see nothing of the same colour as {thing}.
  no_origin: I do not know where {thing} was before. Where should it go?
  # Questions
  which: "Which do you mean: {options}?"
  which_of_many: I see {count} things that you could mean. Which one?
  what: What do you mean by "{words}"?
  confirm: I do not see {thing}. Do you mean {options}?
  where_to: Where should I put {thing}?
  which_person: "Who is it for: {options}?"
  model_failed: I did not understand that. Could you put it another way?
  # Remarks
  taken_as: I take "{words}" to mean {thing}.
  no_sides: I cannot aim for one side of a thing, so I will put it close by.
  condition_false: The condition does not hold, so there is nothing to do.
  # Answers
  greeting: Hello. What can I do for you?
  welcome: You are welcome.
  noted: All right.
  "yes": "Yes."
  "no": "No."
  unknown: I cannot tell.
  is_at: "{thing} is {place}."
  place_unknown: I do not know where {thing} is.
  count: I see {count}.
  listing: I see {things}.
  nothing: I see nothing like that.
  holding: I am holding {things}.
  colour: "{thing} is {colour}."
  skills: "My skills are: {skills}."
  # Names and places
  the: the {name}
  quoted: '"{words}"'
  described: "{quality} {name}"
  placed: "{thing} {place}"
  several: "{count} × {name}"
  and: "{first} and {last}"
  or: "{first} or {last}"
  comma: ", "
  more: "{count} more"
  at_ontop: on {base}
  at_inside: in {base}
  at_has: with {base}
  at_room: in {base}
  at_hand: in my hand
  # Steps
  ontop: put {things} on {target}
  inside: put {things} in {target}
  nextto: put {things} next to {target}
  under: put {things} under {target}
  has: give {things} to {target}
  grasped: pick up {things}
  not_grasped: put down {things}
  visited: go to {things}
  open: open {things}
  not_open: close {things}
  toggled_on: switch on {things}
  not_toggled_on: switch off {things}
  clean: wash {things}
  hot: heat {things}
  cold: chill {things}
  sliced: slice {things}
  other_step: "{state}: {things}"
  no_step: nothing to do
