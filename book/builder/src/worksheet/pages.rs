//! The wording of each question and of its answer, in Markdown.

use html_escape::encode_text;
use lamport_rendezvous::lab::{
    Entry, Event, HEADINGS, Table, short_form, why_not_granted,
};
use lamport_rendezvous::protocol::{Rules, Site};

use super::{Run, SUSPECTS, Sheet, discards};

/// The questions, and the answers.
pub fn both(sheet: &Sheet) -> (String, String) {
    let parts = [
        ("Complete the trace", trace(&sheet.start, &sheet.trace)),
        ("Granted or not", sites(&sheet.sites)),
        ("What can happen next", moment(&sheet.moment)),
        ("Who goes first", contest(&sheet.contest)),
        ("Find the wrong rule", faulty(&sheet.faulty)),
    ];
    let mut questions = format!("**Sheet {}.**\n", sheet.seed);
    let mut answers = questions.clone();
    for (number, (title, (question, answer))) in (1..).zip(parts) {
        let section = |text| {
            format!(
                "\n<section class=\"question\">\n\n\
                 ## {number}. {title}\n\n{text}\n\n</section>\n"
            )
        };
        questions += &section(question);
        answers += &section(answer);
    }
    (questions, answers)
}

fn trace(start: &Run, run: &Run) -> (String, String) {
    let state = |me| {
        let site = start.site(me);
        let (clock, file) = (site.time_logique, file(site));
        format!("Site {me} has clock {clock} and file `{file}`.")
    };
    let blanked = (1..).zip(&run.events).map(|(step, event)| {
        let mut cells = cells(step, event);
        if step > 1 {
            cells[3..].fill(String::new());
        }
        cells
    });
    let question = format!(
        "Two sites have taken some turns, and no message is in flight. {} {} \
         Fill in each row with the acting site's state after the step, as in \
         the first.\n\n{}",
        state(1),
        state(2),
        table("blanks", HEADINGS, blanked)
    );
    let discarding = (1..).zip(&run.events).filter(|(_, e)| discards(e));
    let notes = discarding.map(|(step, _)| {
        format!(" At step {step} the QUITTANCE finds a REQUETE and is dropped.")
    });
    let answer = format!(
        "{}\n\nThe clock stands still at `attente` and `fin`.{}",
        trace_table(&run.events),
        notes.collect::<String>()
    );
    (question, answer)
}

fn sites(sites: &[Site; 3]) -> (String, String) {
    let headings = ["site", "file", "granted? why?"];
    let rows = |verdict: fn(&Site) -> String| {
        let row =
            |site: &Site| [site.me.to_string(), file(site), verdict(site)];
        sites.each_ref().map(row)
    };
    let question = format!(
        "Each row comes from a different run of three sites. Is the site \
         granted? If not, which slot holds it back, and what does that slot \
         tell it?\n\n{}",
        table("blanks last", headings, rows(|_| String::new()))
    );
    let verdict = |site: &Site| match site.sc_accorde {
        true => "Yes: both other slots are later.".to_owned(),
        false => format!("No: {}.", why_not_granted(site)),
    };
    (question, table("last", headings, rows(verdict)))
}

fn moment(run: &Run) -> (String, String) {
    let state = [(1, 2), (2, 1)].map(|(me, other)| {
        let link = run.world.links.between(other, me).iter();
        let link = link.map(|m| short_form(m.msg_type, m.estampille));
        let inside = if run.world.host(me).inside { "yes" } else { "no" };
        [
            me.to_string(),
            file(run.site(me)),
            inside.to_owned(),
            or_none(link.collect(), " "),
        ]
    });
    let headings = ["site", "file", "inside", "in flight to it, oldest first"];
    let question = format!(
        "Two sites have reached this state.\n\n{}\n\n\
         (a) At each site, which of `demande`, `attente`, `fin` and `recoit` \
         are open, going by the guards alone?<br>\
         (b) List every step that can come next, if users keep the order of \
         their calls.\n\n{}",
        table("", headings, state),
        room(4)
    );
    let open = |me| {
        let site = run.site(me);
        let guards = [
            ("`demande`", site.may_ask()),
            ("`attente`", site.sc_accorde()),
            ("`fin`", site.sc_accorde()),
            ("`recoit`", true),
        ];
        let open = guards.into_iter().filter(|&(_, open)| open);
        open.map(|(name, _)| name).collect::<Vec<_>>().join(", ")
    };
    let steps = run.world.steps().into_iter().map(|step| format!("`{step}`"));
    let answer = format!(
        "(a) Site 1: {}. Site 2: {}.\n\n(b) {}.\n\n\
         An open alternative also needs a caller. `attente` and `fin` share a \
         guard, and the user calls only one of them next. A link offers only \
         its oldest message.",
        open(1),
        open(2),
        or_none(steps.collect(), ", ")
    );
    (question, answer)
}

fn contest(run: &Run) -> (String, String) {
    let steps = run.steps.iter().map(|step| format!("`{step}`"));
    let question = format!(
        "Three sites start afresh and take these steps: {}.\n\n\
         Nobody asks again, and the run goes on to its end.\n\n\
         (a) Give each request as (stamp, site).<br>\
         (b) In what order do the sites enter?<br>\
         (c) How many messages does the whole run send?\n\n{}",
        or_none(steps.collect(), "; "),
        room(4)
    );
    let request = |me| format!("({}, {me})", run.site(me).file[me].estampille);
    let whole = run.finished();
    let order = whole.callers(Entry::Attente);
    let answer = format!(
        "{}\n\n(a) {}.\n\n(b) Sites {}, under every schedule.\n\n\
         (c) {}, which is 3(N − 1) for each request.",
        trace_table(&run.events),
        [1, 2, 3].map(request).join(", "),
        or_none(order.iter().map(usize::to_string).collect(), ", "),
        whole.events.iter().map(|event| event.sent.len()).sum::<usize>()
    );
    (question, answer)
}

fn faulty(run: &Run) -> (String, String) {
    let question = format!(
        "All three sites follow the same wrong rule.\n\n{}\n\n\
         (a) Which is the first wrong row?<br>\
         (b) What should it say?<br>\
         (c) What is the wrong rule?\n\n{}",
        trace_table(&run.events),
        room(4)
    );
    let step = run.parts_from(None).expect("a wrong row");
    let mut correct = Run::new(3, None);
    for &step in &run.steps[..step] {
        correct.take(step);
    }
    let explains = |&fault: &_| run.parts_from(Some(fault)).is_none();
    let fault = SUSPECTS.into_iter().find(explains).expect("a fault");
    let answer = format!(
        "(a) Step {step}.\n\n(b) It should be:\n\n{}\n\n\
         (c) {} This is the fault `{fault}`. Accept any other rule that \
         explains every row.",
        table("", HEADINGS, [cells(step, &correct.events[step - 1])]),
        fault.summary()
    );
    (question, answer)
}

/// A row of a trace. The entry names the link, so that it alone is the step.
fn cells(step: usize, event: &Event) -> [String; 8] {
    let mut cells = Table::new(1, 1).cells(step, event);
    if let Entry::Recoit(message) = event.entry {
        cells[2] += &format!(" from {}", message.emetteur);
        cells[3] = format!("{} {}", message.msg_type, message.estampille);
    }
    cells[7] = if event.site.sc_accorde { "yes" } else { "no" }.to_owned();
    cells
}

fn file(site: &Site) -> String {
    let slots = site.file.slots().iter();
    let slots = slots.map(|s| short_form(s.msg_type, s.estampille));
    or_none(slots.collect(), " ")
}

fn or_none(items: Vec<String>, separator: &str) -> String {
    if items.is_empty() { "none".to_owned() } else { items.join(separator) }
}

fn trace_table(events: &[Event]) -> String {
    table("", HEADINGS, (1..).zip(events).map(|(step, e)| cells(step, e)))
}

fn table<const N: usize>(
    class: &str,
    headings: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let rows = rows.into_iter().map(|cells| {
        let cells =
            cells.map(|cell| format!("<td>{}</td>", encode_text(&cell)));
        format!("<tr>{}</tr>\n", cells.concat())
    });
    format!(
        "<figure class=\"trace {class}\"><table><thead><tr>{}</tr></thead>\n\
         <tbody>{}</tbody></table></figure>",
        headings.map(|heading| format!("<th>{heading}</th>")).concat(),
        rows.collect::<String>()
    )
}

/// Ruled lines to write on.
fn room(lines: usize) -> String {
    format!("<div class=\"room\">{}</div>", "<div></div>".repeat(lines))
}
