# What each village chooses for itself. The interview asks these in order, and a pack gives them under `answers`.
questions:
  village:
    title: Whose ordinance is this?
    blanks:
      name: {kind: name, label: The village's name, hint: "As it should stand on a permit, beginning “Village of”."}
      title: {kind: text, label: The ordinance's title, hint: Such as “Village Code chapter 12”.}
  permits:
    title: Which permits does it have?
    blanks:
      which:
        kind: choices
        label: Tick each one
        options: {erosion: An erosion control permit for the construction site, stormwater: A stormwater permit for the finished site}
  office:
    title: Who reviews the plans and decides?
    lead: The state's model calls this the administering authority.
    blanks:
      title: {kind: name, label: The office's title, hint: "As it would read in the middle of a sentence, such as “building inspector”."}
      role: {kind: role, label: Which of Siltline's roles is nearest to it?}
      inspectors: {kind: roles, label: Which roles may inspect a site?}

  erosion_sections:
    only_if: {permits.which: [erosion]}
    title: Where are the erosion control rules?
    lead: Give each section as you would cite it, such as § 12-5. One section can hold several subjects.
    blanks:
      applies: {kind: section, label: Applicability and jurisdiction}
      standards: {kind: section, label: Performance standards}
      permit: {kind: section, label: "Permits: application, review, conditions and duration"}
      plan: {kind: section, label: The erosion control plan}
      fees: {kind: section, label: Fees}
      enforcement: {kind: section, label: Enforcement and penalties}
  erosion_threshold:
    only_if: {permits.which: [erosion]}
    title: What work needs an erosion control permit?
    lead: Look in the section on applicability. Reaching any one limit is enough. Siltline counts the area of any larger development that a site is part of.
    blanks:
      reach: {kind: choice, label: Which sites does it reach?, options: {any_site: Any site where ground is disturbed, limits: Only those that reach a limit}}
      counts:
        only_if: &limits {erosion_threshold.reach: [limits]}
        kind: choice
        label: Does work that is exactly at a limit need a permit?
        options:
          at_least: Yes. The ordinance says "or more"
          more_than: No. It says "exceeding", "more than" or "in excess of"
      disturbed_sqft: {kind: number, unit: square feet, optional: true, only_if: *limits, label: Area disturbed}
      moved_cuyd: {kind: number, unit: cubic yards, optional: true, only_if: *limits, label: Soil dug or filled}
      channel_ft: {kind: number, unit: feet, optional: true, only_if: *limits, label: "Length of ditch, channel or trench"}
      slope_percent: {kind: number, unit: "%", optional: true, only_if: *limits, label: Slope that is disturbed}
      road_ft: {kind: number, unit: feet, optional: true, only_if: *limits, label: Length of new road or drive}
      also:
        kind: choices
        optional: true
        only_if: *limits
        label: What needs one whatever its size?
        options: {building: Any building, public_road: A public road, plat: A subdivision plat}
      by_finding: {kind: yes_no, label: Can the village require one of any other site that it finds likely to do harm?}
  erosion_exempt:
    only_if: {permits.which: [erosion]}
    title: What is exempt from erosion control?
    blanks:
      kinds:
        kind: choices
        optional: true
        label: Tick each exemption that the ordinance has
        options:
          state_agency: A state agency's work
          farming: Farming
          farm_building: Farm buildings
          forestry: Forestry
          upkeep: Routine upkeep under a certain size
          transportation: Transportation work outside a larger development
          dwelling: Houses and duplexes under the Uniform Dwelling Code
          federal: Work that federal law exempts from a discharge permit
      upkeep_sqft: {kind: number, unit: square feet, only_if: {erosion_exempt.kinds: [upkeep]}, label: Routine upkeep is exempt under}
  erosion_review:
    only_if: {permits.which: [erosion]}
    title: How long does the village have to review an erosion control application?
    lead: Look in the section on permits, for words such as "within 20 business days of the receipt of a complete application".
    blanks:
      days: {kind: whole, counted_in: erosion_review.unit, label: Time to decide a complete application}
      days_after_information: {kind: whole, counted_in: erosion_review.unit, label: Time to decide once further information has come in, hint: "If the ordinance does not say, give the same figure."}
      unit: {kind: choice, label: What are those counted in?, options: {business_days: Business days, days: Calendar days, weeks: Weeks}}
      board: {kind: name, optional: true, label: "The board that votes on each application, if the office only advises", hint: Such as “Plan Commission”.}
      neighbor_days: {kind: whole, unit: days, optional: true, label: Notice that must be mailed to neighbors before approval, hint: Three weeks is 21 days.}
  erosion_silence:
    only_if: {permits.which: [erosion]}
    title: What if the village does not answer an erosion control application in time?
    lead: Look for "failure to inform the applicant" or "deemed to mean approval". With such a clause, a missed deadline approves the plan.
    blanks:
      approves: {kind: yes_no, label: Is the plan then approved by default?}
      days: {kind: whole, counted_in: erosion_review.unit, only_if: erosion_silence.approves, label: After how long?, hint: Counted in the same way as the review period.}
      days_after_information: {kind: whole, counted_in: erosion_review.unit, only_if: erosion_silence.approves, label: "And after how long, once further information has come in?"}
  erosion_term:
    only_if: {permits.which: [erosion]}
    title: How long does an erosion control permit last?
    blanks:
      days: {kind: whole, unit: days, optional: true, label: Its term}
      or_building_permit: {kind: yes_no, only_if: erosion_term.days, label: "Does it last as long as the building permit, if that is longer?"}
      extension_days: {kind: whole, unit: days, optional: true, only_if: erosion_term.days, label: The most that all extensions can add}
  erosion_standards:
    only_if: {permits.which: [erosion]}
    title: What figures must an erosion control plan meet?
    lead: Look in the sections on performance standards and on the plan. Most ordinances have only one of the first three.
    blanks:
      soil_loss_tons: {kind: number, unit: tons an acre a year, optional: true, label: The most sediment that may leave the site}
      sediment_percent: {kind: number, unit: "%", optional: true, label: The least cut in sediment}
      sediment_cuyd: {kind: number, unit: cubic yards an acre, optional: true, label: The most sediment by volume}
      from_sqft: {kind: number, unit: square feet, optional: true, label: "The smallest site that those apply to, if not to all"}
      map_scale: &scale {kind: number, unit: feet to the inch, optional: true, label: The coarsest scale for the site map}
      contour_ft: &contours {kind: number, unit: feet, optional: true, label: The widest interval between contours}
  erosion_duties:
    only_if: {permits.which: [erosion]}
    title: What must the holder of an erosion control permit do?
    lead: Look in the permit's conditions.
    blanks:
      start_hours: {kind: whole, unit: hours, optional: true, label: Time to tell the village that work has started}
      control_days: {kind: whole, unit: days, optional: true, label: Time to tell the village that a control is installed}
      keeps_log: {kind: yes_no, label: "Must they inspect weekly and after rain, and keep a log?"}
      rain_inches: {kind: number, unit: inches, only_if: erosion_duties.keeps_log, label: The rain that calls for an inspection}
      rain_hours: {kind: whole, unit: hours, only_if: erosion_duties.keeps_log, label: Time to inspect after it}
      guarantee: {kind: yes_no, label: Can the village require a bond or letter of credit?}
  erosion_inspections:
    only_if: {permits.which: [erosion]}
    title: How often must the village inspect a site?
    lead: If the ordinance sets no interval, the village can choose its own under Settings.
    blanks:
      every_days: {kind: whole, unit: days, optional: true, label: At least once in}
      by_season: {kind: yes_no, label: Does it count inspections by season?, hint: "Such as one visit a month in the building season, and two over the winter."}
      first_month:
        kind: choice
        only_if: erosion_inspections.by_season
        label: The first month of the busy season
        options: &months {January: January, February: February, March: March, April: April, May: May, June: June, July: July, August: August, September: September, October: October, November: November, December: December}
      last_month: {kind: choice, only_if: erosion_inspections.by_season, label: Its last month, options: *months}
      visits_a_month: {kind: whole, only_if: erosion_inspections.by_season, label: Inspections in each of those months}
      visits_outside: {kind: whole, only_if: erosion_inspections.by_season, label: Inspections in all the other months together}
      section: {kind: section, only_if: {any: [erosion_inspections.every_days, erosion_inspections.by_season]}, label: The section that says so}
  erosion_enforcement:
    only_if: {permits.which: [erosion]}
    title: What can the village do about a violation of the erosion control rules?
    lead: Look in the section on enforcement. Siltline offers none of these that you leave unticked. Other powers, such as going to court, are inherited, so check them afterwards.
    blanks:
      powers:
        kind: choices
        optional: true
        label: Which powers does the ordinance give?
        options:
          stop_work: Post a stop-work order
          revocation: Revoke the permit
          village_work: Do the work itself, at the owner's cost
      certified_mail: {kind: yes_no, label: Must a notice of violation go by certified mail?}
      by_email: {kind: yes_no, label: Does it allow notices to be served by e-mail?}
      days_to_correct: {kind: whole, unit: days, optional: true, label: A fixed time to correct, hint: "If it fixes none, staff set a date in each notice."}
      holds_occupancy: {kind: yes_no, label: Is an occupancy permit withheld while a site is in violation?}
      revocation_wait: {kind: whole, counted_in: erosion_enforcement.revocation_unit, optional: true, only_if: [{erosion_enforcement.powers: [stop_work]}, {erosion_enforcement.powers: [revocation]}], label: The wait from posting a stop-work order to revoking the permit}
      revocation_unit: {kind: choice, only_if: erosion_enforcement.revocation_wait, label: What is that wait counted in?, options: {hours: Hours, days: Calendar days, business_days: Business days}}
      intent_wait: {kind: whole, unit: days, optional: true, only_if: &order_and_work [{erosion_enforcement.powers: [stop_work]}, {erosion_enforcement.powers: [village_work]}], label: The wait from posting the order to a notice of intent to do the work}
      work_wait: {kind: whole, unit: days, optional: true, only_if: *order_and_work, label: The wait from that notice to the village's work}
      interest: {kind: yes_no, only_if: {erosion_enforcement.powers: [village_work]}, label: Does the cost of the village's work bear interest?}
      percent_a_month: {kind: number, unit: percent a month, optional: true, only_if: erosion_enforcement.interest, label: The rate for each month or part of one, hint: "If it fixes none, the village sets a yearly rate under Settings."}
      collected_as:
        kind: choice
        optional: true
        only_if: {erosion_enforcement.powers: [village_work]}
        label: How does an unpaid cost go on the tax roll?
        options: {special_charge: As a special charge, special_assessment: As a special assessment}
  erosion_forfeiture:
    only_if: {permits.which: [erosion]}
    title: What is the forfeiture for a day's violation of the erosion control rules?
    lead: If the ordinance points to the code's general penalty, give that section's figures. Only a court imposes one.
    blanks:
      most: {kind: number, unit: dollars, optional: true, label: The most}
      least: {kind: number, unit: dollars, only_if: erosion_forfeiture.most, label: The least}
      costs: {kind: yes_no, only_if: erosion_forfeiture.most, label: Are the costs of prosecution added?}

  stormwater_sections:
    only_if: {permits.which: [stormwater]}
    title: Where are the stormwater rules?
    lead: Give each section as you would cite it, such as § 13-5. One section can hold several subjects.
    blanks:
      applies: {kind: section, label: Applicability and jurisdiction}
      standards: {kind: section, label: Performance standards}
      permit: {kind: section, label: "Permits: application, review and conditions"}
      plan: {kind: section, label: The stormwater management plan}
      agreement: {kind: section, label: The maintenance agreement}
      guarantee: {kind: section, label: The financial guarantee}
      fees: {kind: section, label: Fees}
      enforcement: {kind: section, label: Enforcement and penalties}
  stormwater_threshold:
    only_if: {permits.which: [stormwater]}
    title: What work needs a stormwater permit?
    lead: Look in the section on applicability. Reaching either limit is enough. Siltline counts the area of any larger development that a site is part of.
    blanks:
      disturbed_sqft: {kind: number, unit: square feet, optional: true, label: Area disturbed}
      impervious_sqft: {kind: number, unit: square feet, optional: true, label: Impervious area added}
      counts:
        kind: choice
        label: Does work that is exactly at a limit need a permit?
        options:
          at_least: Yes. The ordinance says "or more"
          more_than: No. It says "exceeding", "more than" or "in excess of"
      by_finding: {kind: yes_no, label: Can the village require one of any other site that it finds likely to do harm?}
  stormwater_exempt:
    only_if: {permits.which: [stormwater]}
    title: What is exempt from the stormwater rules?
    blanks:
      kinds:
        kind: choices
        optional: true
        label: Tick each exemption that the ordinance has
        options:
          state_agency: A state agency's work
          farming: Farming
          farm_building: Farm buildings
          forestry: Forestry
          upkeep: Routine upkeep under a certain size
          utility: Buried utilities
          no_increase: Redevelopment that adds no impervious area
          little_hard_surface: A site with little connected impervious area
      upkeep_sqft: {kind: number, unit: square feet, only_if: {stormwater_exempt.kinds: [upkeep]}, label: Routine upkeep is exempt under}
      connected_percent: {kind: number, unit: "%", only_if: &little {stormwater_exempt.kinds: [little_hard_surface]}, label: Connected impervious area is under}
      impervious_sqft: {kind: number, unit: square feet, only_if: *little, label: And all impervious area is under}
  stormwater_review:
    only_if: {permits.which: [stormwater]}
    title: How long does the village have to review a stormwater application?
    lead: Look in the section on permits, for words such as "within 20 business days of the receipt of a complete application".
    blanks:
      days: {kind: whole, counted_in: stormwater_review.unit, label: Time to decide a complete application}
      days_after_information: {kind: whole, counted_in: stormwater_review.unit, label: Time to decide once further information has come in, hint: "If the ordinance does not say, give the same figure."}
      unit: {kind: choice, label: What are those counted in?, options: {business_days: Business days, days: Calendar days, weeks: Weeks}}
      board: {kind: name, optional: true, label: "The board that votes on each application, if the office only advises", hint: Such as “Plan Commission”.}
      neighbor_days: {kind: whole, unit: days, optional: true, label: Notice that must be mailed to neighbors before approval, hint: Three weeks is 21 days.}
  stormwater_silence:
    only_if: {permits.which: [stormwater]}
    title: What if the village does not answer a stormwater application in time?
    lead: Look for "failure to inform the applicant" or "deemed to mean approval". With such a clause, a missed deadline approves the plan.
    blanks:
      approves: {kind: yes_no, label: Is the plan then approved by default?}
      days: {kind: whole, counted_in: stormwater_review.unit, only_if: stormwater_silence.approves, label: After how long?, hint: Counted in the same way as the review period.}
      days_after_information: {kind: whole, counted_in: stormwater_review.unit, only_if: stormwater_silence.approves, label: "And after how long, once further information has come in?"}
  stormwater_solids:
    only_if: {permits.which: [stormwater]}
    title: By how much must suspended solids be cut?
    lead: Look in the performance standards, for a table of total suspended solids.
    blanks:
      new_percent: {kind: number, unit: "%", label: New development}
      infill_percent: {kind: number, unit: "%", label: Infill}
      small_infill_percent: {kind: number, unit: "%", optional: true, label: "Small infill, if it has a lower figure until a certain date"}
      small_infill_lapses: {kind: date, only_if: stormwater_solids.small_infill_percent, label: The first day on which an application no longer gets it}
      redevelopment_percent: {kind: number, unit: "%", label: Redevelopment}
      of_paving: {kind: yes_no, label: Does the figure for redevelopment count only what comes off parking and roads?}
  storms:
    only_if: {permits.which: [stormwater]}
    title: In which storms must the peak flow be no higher than before?
    lead: You will enter each storm's depth afterwards, under Settings.
    blanks:
      years:
        kind: choices
        label: The 24-hour storms
        options: {"1": 1-year, "2": 2-year, "5": 5-year, "10": 10-year, "25": 25-year, "50": 50-year, "100": 100-year}
      rainfall_from: {kind: text, label: Where does the ordinance take the depths from?, hint: Such as “NOAA Atlas 14”.}
      curve_numbers: {kind: yes_no, label: Does it have a table of the highest curve numbers before development?}
      exempt: {kind: choices, optional: true, label: What is exempt from peak control?, options: {small_infill: Small infill, redevelopment: Redevelopment}}
  infiltration:
    only_if: {permits.which: [stormwater]}
    title: How much runoff must soak in?
    lead: Give each figure as a share of what soaked in before development.
    blanks:
      required: {kind: yes_no, label: Does the ordinance have a standard for infiltration?}
      low_percent: {kind: number, unit: "%", only_if: infiltration.required, label: With low imperviousness}
      middle_percent: {kind: number, unit: "%", only_if: infiltration.required, label: With moderate imperviousness}
      high_percent: {kind: number, unit: "%", only_if: infiltration.required, label: With high imperviousness}
      exempts_redevelopment: {kind: yes_no, only_if: infiltration.required, label: Is it optional for redevelopment?}
  stormwater_standards:
    only_if: {permits.which: [stormwater]}
    title: What else must a stormwater plan meet?
    blanks:
      protective_areas: {kind: yes_no, label: Does it keep hard surface out of protective areas beside waters and wetlands?}
      other_wetland_ft: {kind: number, unit: feet, optional: true, only_if: stormwater_standards.protective_areas, label: The width beside a wetland that is neither highly nor less susceptible, hint: "If it gives none, the reviewer decides each case."}
      map_scale: *scale
      contour_ft: *contours
  stormwater_duties:
    only_if: {permits.which: [stormwater]}
    title: What must the holder of a stormwater permit do?
    lead: Look in the permit's conditions, and the sections on fees and on the maintenance agreement.
    blanks:
      start_days: {kind: whole, unit: business days, optional: true, label: Notice before work begins}
      completion_days: {kind: whole, unit: business days, optional: true, label: Time to tell the village that the practices are complete}
      county: {kind: county, label: The county in which the maintenance agreement is recorded}
      fee_is_refundable: {kind: yes_no, label: Can the application fee be refunded?, hint: Answer no if the ordinance calls it nonrefundable.}
      fee_in_lieu: {kind: yes_no, label: Can a fee be paid in place of practices on the site?}
  stormwater_enforcement:
    only_if: {permits.which: [stormwater]}
    title: What can the village do about a violation of the stormwater rules?
    lead: Look in the section on enforcement. Siltline offers none of these that you leave unticked. Other powers, such as going to court, are inherited, so check them afterwards.
    blanks:
      powers:
        kind: choices
        optional: true
        label: Which powers does the ordinance give?
        options:
          stop_work: Post a stop-work order
          revocation: Suspend or revoke the permit
          village_work: Do the work itself, at the owner's cost
          emergency: Act at once in an emergency
      certified_mail: {kind: yes_no, label: Must a notice of violation go by certified mail?}
      by_email: {kind: yes_no, label: Does it allow notices to be served by e-mail?}
      days_to_correct: {kind: whole, unit: days, optional: true, label: A fixed time to correct, hint: "If it fixes none, staff set a date in each notice."}
      holds_occupancy: {kind: yes_no, label: Is an occupancy permit withheld while a site is in violation?}
      revocation_wait: {kind: whole, counted_in: stormwater_enforcement.revocation_unit, optional: true, only_if: [{stormwater_enforcement.powers: [stop_work]}, {stormwater_enforcement.powers: [revocation]}], label: The wait from posting a stop-work order to revoking the permit}
      revocation_unit: {kind: choice, only_if: stormwater_enforcement.revocation_wait, label: What is that wait counted in?, options: {hours: Hours, days: Calendar days, business_days: Business days}}
      interest: {kind: yes_no, only_if: {stormwater_enforcement.powers: [village_work]}, label: Does the cost of the village's work bear interest?}
      emergency_interest: {kind: yes_no, only_if: &emergency {stormwater_enforcement.powers: [emergency]}, label: Does the cost of acting in an emergency bear interest?}
      emergency_legal_costs: {kind: yes_no, only_if: *emergency, label: Can legal costs be added to it?}
      percent_a_month: {kind: number, unit: percent a month, optional: true, only_if: {any: [stormwater_enforcement.interest, stormwater_enforcement.emergency_interest]}, label: The rate for each month or part of one, hint: "If it fixes none, the village sets a yearly rate under Settings."}
      collected_as:
        kind: choice
        optional: true
        only_if: {stormwater_enforcement.powers: [village_work]}
        label: How does an unpaid cost go on the tax roll?
        options: {special_charge: As a special charge, special_assessment: As a special assessment}
  stormwater_forfeiture:
    only_if: {permits.which: [stormwater]}
    title: What is the forfeiture for a day's violation of the stormwater rules?
    lead: If the ordinance points to the code's general penalty, give that section's figures. Only a court imposes one.
    blanks:
      most: {kind: number, unit: dollars, optional: true, label: The most}
      least: {kind: number, unit: dollars, only_if: stormwater_forfeiture.most, label: The least}
      costs: {kind: yes_no, only_if: stormwater_forfeiture.most, label: Are the costs of prosecution added?}

  appeals:
    title: Who hears an appeal?
    blanks:
      section: {kind: section, label: The section on appeals}
      body: {kind: name, label: The body's name, hint: Such as “Board of Appeals”.}
      days: {kind: whole, unit: days, optional: true, label: Time to appeal, hint: "If another chapter sets it, you can enter it under Settings instead."}
      majority_of:
        kind: choice
        label: What does it take to reverse a decision?
        hint: If the ordinance does not say, ask the village attorney about Wis. Stat. § 62.23(7)(e).
        options: {present: A majority of the members who are present, members: A majority of all the members}
