//! Fits text to a width. An SVG cannot wrap, and we cannot measure its font.

/// At least what `text` takes in the widest of the usual fonts.
pub fn width(text: &str) -> f32 {
    let letter = |letter| match letter {
        ' ' | '.' | ',' | ':' | 'i' | 'j' | 'l' => 4.5,
        'f' | 'r' | 't' => 5.5,
        'm' | 'w' => 13.0,
        'a'..='z' | '0'..='9' => 8.3,
        '!'..='~' => 13.0,
        _ => 16.5,
    };
    text.chars().map(letter).sum()
}

/// Breaks after a space if it can, and loses nothing.
pub fn wrap(text: &str, room: f32) -> Vec<String> {
    let mut lines = vec![];
    let mut line = String::new();
    for letter in text.chars() {
        line.push(letter);
        if letter != ' ' && width(&line) > room {
            let last = line.len() - letter.len_utf8();
            let rest =
                line.split_off(line.rfind(' ').map_or(last, |at| at + 1));
            lines.push(std::mem::replace(&mut line, rest));
        }
    }
    lines.push(line);
    lines
}
