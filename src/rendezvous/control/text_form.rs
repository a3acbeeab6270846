//! How a message is written: a line of words, with the fields in their order.
//!
//! This stands in for serde, which a plain program should not have to build.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::str::Split;
use std::time::Duration;

use crate::rendezvous::ids::{EntryId, MasterId, ObjectId, TaskId};

pub type Words<'a> = Split<'a, char>;

pub trait TextForm: Sized {
    /// Appends its words, with a space after each.
    fn write(&self, line: &mut String);

    fn read(words: &mut Words) -> Option<Self>;

    fn to_line(&self) -> String {
        let mut line = String::new();
        self.write(&mut line);
        line + "\n"
    }

    fn from_line(line: &str) -> Option<Self> {
        Self::read(&mut line.split(' '))
    }
}

/// Declares structs and enums, and gives each its text form.
macro_rules! with_text_form {
    () => {};
    (
        $(#[$meta:meta])* pub struct $name:ident {
            $($(#[$doc:meta])* pub $field:ident: $type:ty,)+
        }
        $($rest:tt)*
    ) => {
        $(#[$meta])* pub struct $name { $($(#[$doc])* pub $field: $type,)+ }

        impl TextForm for $name {
            fn write(&self, line: &mut String) {
                $(self.$field.write(line);)+
            }

            fn read(words: &mut Words) -> Option<Self> {
                Some(Self { $($field: TextForm::read(words)?,)+ })
            }
        }

        with_text_form!($($rest)*);
    };
    (
        $(#[$meta:meta])* pub enum $name:ident {$(
            $(#[$doc:meta])* $variant:ident
            $({ $($field:ident: $type:ty),+ $(,)? })?,
        )+}
        $($rest:tt)*
    ) => {
        $(#[$meta])* pub enum $name {
            $($(#[$doc])* $variant $({ $($field: $type),+ })?,)+
        }

        impl TextForm for $name {
            fn write(&self, line: &mut String) {
                match self {$(
                    Self::$variant $({ $($field),+ })? => {
                        line.push_str(concat!(stringify!($variant), " "));
                        $($($field.write(line);)+)?
                    }
                )+}
            }

            fn read(words: &mut Words) -> Option<Self> {
                match words.next()? {
                    $(stringify!($variant) => Some(Self::$variant $({
                        $($field: TextForm::read(words)?),+
                    })?),)+
                    _ => None,
                }
            }
        }

        with_text_form!($($rest)*);
    };
}
pub(super) use with_text_form;

macro_rules! as_displayed {
    ($($type:ty),+) => {$(
        impl TextForm for $type {
            fn write(&self, line: &mut String) {
                write!(line, "{self} ").expect("a string takes any text");
            }

            fn read(words: &mut Words) -> Option<Self> {
                words.next()?.parse().ok()
            }
        }
    )+};
}
as_displayed!(bool, u32, u64, usize);

macro_rules! as_numbers {
    ($($id:ty),+) => {$(
        impl TextForm for $id {
            fn write(&self, line: &mut String) {
                self.0.write(line);
            }

            fn read(words: &mut Words) -> Option<Self> {
                usize::read(words).map(Self)
            }
        }
    )+};
}
as_numbers!(TaskId, EntryId, ObjectId, MasterId);

/// One word, with what would end a word or a line escaped as in a URL.
impl TextForm for String {
    fn write(&self, line: &mut String) {
        let word = self.replace('%', "%25");
        *line += &word.replace(' ', "%20").replace('\n', "%0A");
        line.push(' ');
    }

    fn read(words: &mut Words) -> Option<Self> {
        let word = words.next()?.replace("%0A", "\n");
        Some(word.replace("%20", " ").replace("%25", "%"))
    }
}

impl TextForm for Duration {
    fn write(&self, line: &mut String) {
        self.as_secs().write(line);
        self.subsec_nanos().write(line);
    }

    fn read(words: &mut Words) -> Option<Self> {
        Some(Self::new(u64::read(words)?, u32::read(words)?))
    }
}

impl<T: TextForm> TextForm for Option<T> {
    fn write(&self, line: &mut String) {
        self.is_some().write(line);
        self.iter().for_each(|value| value.write(line));
    }

    fn read(words: &mut Words) -> Option<Self> {
        if bool::read(words)? { T::read(words).map(Some) } else { Some(None) }
    }
}

macro_rules! as_lists {
    ($($list:ident $(where T: $bound:ident)?),+) => {$(
        impl<T: TextForm $(+ $bound)?> TextForm for $list<T> {
            fn write(&self, line: &mut String) {
                self.len().write(line);
                self.iter().for_each(|item| item.write(line));
            }

            fn read(words: &mut Words) -> Option<Self> {
                (0..usize::read(words)?).map(|_| T::read(words)).collect()
            }
        }
    )+};
}
as_lists!(Vec, BTreeSet where T: Ord);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_is_one_word_of_one_line() {
        let texts = ["", "a b", "%20", "100%\n\0\r", "%250A"].map(String::from);
        let line = texts.to_vec().to_line();
        assert_eq!(line.matches('\n').count(), 1);
        assert_eq!(Vec::from_line(&line), Some(texts.to_vec()));
    }
}
