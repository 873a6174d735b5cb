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
  refused: "I stopped: {reason}"
  bad_goal: "I cannot read that goal: {error}"
  bad_scene: "I cannot read the robot's scene: {error}"
  internal_error: Something went wrong in the planner, so I stopped.
  # Reasons, for no_plan and gave_up
  lacks_skill: I have no skill to {ability}.
  no_effect: none of my skills brings about {fact}.
  fixed: "{thing} cannot be moved."
  untouchable: I would have to touch {thing}, and was told not to.
  harm: "{danger}"
  no_door: "{thing} does not open or close."
  no_switch: "{thing} has no switch."
  not_a_person: "{thing} is not a person."
  needs: I need a {kind} for that and see none.
  conflict: "{fact} cannot hold together with the rest."
  too_few_things: there are too few things of that kind.
  no_room: I have nowhere to put {thing} down.
  hands_full: I have too few hands.
  too_hard: I found no plan in the time I allow myself.
  missing: I cannot see {thing}.
  keeps_failing: "{action} keeps failing: {error}"
  unsure: "I lost touch with the robot during {action}. It may have been done, so I do not repeat it."
  not_shown: "{action} was reported done, but the scene does not show it."
  keeps_changing: the scene keeps changing.
  robot_silent: the robot did not report back.
  # SayCan
  out_of_reach: "{thing} is out of my reach."
  infeasible: "{action} is not feasible: {error}."
  step_limit: I was not done within my limit of {limit} steps.
  too_many_steps: there are more than {limit} steps to choose from.
  leaving_out: I cannot reach {thing}, so I leave it out.
  no_scores: "I cannot rate the steps: {error}"
  unchecked: I followed the language model, but I have no goal by which to check the result. Is this what you wanted?
  # Refusals
  too_long: That is too long for me. Please keep it under {limit} characters.
  too_tangled: That is too tangled for me. Please say it in shorter sentences.
  unknown_words: I do not understand "{words}" here. Could you put it another way?
  no_verb: What should I do with "{words}"?
  only_now: I can only act now, so I cannot keep to "{words}". Tell me again when it is time.
  mishap: 'I will not aim for "{words}": that means a fire, an explosion or an injury.'
  no_request: What would you like me to do?
  unknown_verb: I have no skill for "{words}".
  unable: "I have no skill for this: {step}."
  absent: I do not see {thing}.
  too_few: You asked for {wanted}, but I see only {found}.
  cannot_carry: I cannot carry {thing}.
  onto_itself: I cannot put {thing} in or on itself.
  not_hollow: Nothing goes inside {thing}.
  not_on_people: I only hand things to people. I put nothing on them.
  one_hand: I can hold only one thing at a time. Where should they go?
  nothing_held: I am not holding anything.
  no_person: I do not see anyone to hand it to.
  left_alone: All right, I will not do that.
  forbidden: I was told to leave {thing} alone.
  cannot_tell: I cannot tell whether that is so of {thing}.
  no_match: I see nothing of the same colour as {thing}.
  # Questions
  which: "Which do you mean: {options}?"
  which_address: "I know {count} of those, such as {options}. Where is the one that you mean?"
  which_of_many: I see {count} things that you could mean. Which one?
  what: What do you mean by "{words}"?
  confirm: I do not see {thing}. Do you mean {options}?
  where_to: Where should I put {thing}?
  which_person: "Who is it for: {options}?"
  proposal: "Do you want me to {steps}?"
  heat_first: Shall I heat {thing} on the way?
  cut_first: I see none that is sliced. Shall I cut {thing}?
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
  step_navigate: go to {thing}
  step_pick: pick up {thing}
  step_put_down: put down {thing}
  step_place_on: put {thing} on {target}
  step_place_inside: put {thing} in {target}
  step_place_next_to: put {thing} next to {target}
  step_place_under: put {thing} under {target}
  step_give: give {thing} to {target}
  step_push: push {thing} to {target}
  step_open: open {thing}
  step_close: close {thing}
  step_toggle_on: switch on {thing}
  step_toggle_off: switch off {thing}
  step_wash: wash {thing}
  step_heat: heat {thing}
  step_chill: chill {thing}
  step_slice: slice {thing}
  step_look_at: look at {thing}
  step_other: "{state}: {thing}"
  no_step: nothing to do
  # Abilities
  ability_navigate: move about
  ability_pick: pick things up
  ability_place_on: put things on others
  ability_place_inside: put things inside others
  ability_place_next_to: put things next to others
  ability_place_under: put things under others
  ability_give: hand things over
  ability_push: push
  ability_open: open things
  ability_close: close things
  ability_toggle_on: switch things on
  ability_toggle_off: switch things off
  ability_wash: wash
  ability_heat: heat
  ability_chill: chill
  ability_slice: slice
  ability_look_at: look at things
  ability_speak: speak
